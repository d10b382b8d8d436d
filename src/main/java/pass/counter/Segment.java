package pass.counter;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.apache.commons.numbers.core.ArithmeticUtils;
import pass.model.Expr;
import pass.model.Interval;
import pass.model.Rational;
import pass.model.Real;

/**
 * The abstract states, here called phases, in which a counter lies in one long cell and its level there matters. All
 * levels of the {@link #interior} are alike: that is proved for each branch when the segment is made.
 */
final class Segment {
    /**
     * @param weight the probability's number in the abstraction's game
     * @param shift what the branch adds to the counter; 0 if it does anything else to it
     * @param phase where it leads from the interior, or -1 if out of the segment
     * @param target where it leads from a level of the cell
     */
    record Branch(int weight, Real probability, long shift, int phase, LongFunction<Place> target) {
        boolean leaves() {
            return phase < 0;
        }
    }

    /** Pays {@code reward + slope * level}, which is not negative in the cell. */
    record Move(List<Branch> branches, Real reward, Rational slope) {
        Real rewardAt(long level) {
            return reward.add(Real.of(slope.multiply(Rational.of(level))));
        }
    }

    private final Expr counter;
    private final Interval cell;
    private final Map<Integer, List<Move>> phases = new LinkedHashMap<>();
    private long longestStep;
    private long stride;
    private boolean rises;
    private boolean falls;
    private boolean hasChoice;

    Segment(Expr counter, Interval cell) {
        this.counter = counter;
        this.cell = cell;
    }

    void add(int phase, List<Move> moves) {
        phases.put(phase, moves);
        hasChoice |= moves.size() > 1;
        for (Move move : moves) {
            for (Branch branch : move.branches()) {
                longestStep = Math.max(longestStep, Math.abs(branch.shift()));
                stride = ArithmeticUtils.gcd(stride, branch.leaves() ? 0 : branch.shift());
                rises |= !branch.leaves() && branch.shift() > 0;
                falls |= !branch.leaves() && branch.shift() < 0;
            }
        }
    }

    Expr counter() {
        return counter;
    }

    Interval cell() {
        return cell;
    }

    List<Move> moves(int phase) {
        return Objects.requireNonNull(phases.get(phase));
    }

    Stream<Branch> branches(Collection<Integer> from) {
        return from.stream().flatMap(phase -> moves(phase).stream()).flatMap(move -> move.branches().stream());
    }

    int size() {
        return phases.size();
    }

    long longestStep() {
        return longestStep;
    }

    /** Inside the segment, the counter moves by multiples of this. */
    long stride() {
        return Math.max(1, stride);
    }

    /** The levels from which no shift leaves the cell. It may be empty, and may lack one end. */
    Interval interior() {
        return new Interval(
                cell.low() == Long.MIN_VALUE ? cell.low() : cell.low() + longestStep,
                cell.high() == Long.MAX_VALUE ? cell.high() : cell.high() - longestStep);
    }

    /** A level of the interior, which stands for them all. */
    long typicalLevel() {
        return cell.low() != Long.MIN_VALUE ? interior().low() : interior().high();
    }

    /** 1 or -1 if the cell has no end on that side, else 0. */
    int openSide() {
        return cell.high() == Long.MAX_VALUE ? 1 : cell.low() == Long.MIN_VALUE ? -1 : 0;
    }

    /** 1 or -1 if the counter moves that way only, towards an end; else 0. */
    int flow() {
        int flow = rises == falls ? 0 : rises ? 1 : -1;
        return flow == openSide() ? 0 : flow;
    }

    boolean hasChoice() {
        return hasChoice;
    }

    /** The phases that a run can get to in the interior, these first. */
    Set<Integer> reachableFrom(Collection<Integer> starts) {
        Set<Integer> reached = new LinkedHashSet<>(starts);
        for (Deque<Integer> open = new ArrayDeque<>(reached); !open.isEmpty(); ) {
            branches(List.of(open.remove()))
                    .filter(branch -> !branch.leaves() && reached.add(branch.phase()))
                    .forEachOrdered(branch -> open.add(branch.phase()));
        }
        return reached;
    }

    @Override
    public String toString() {
        return counter + " in [" + (openSide() < 0 ? "-inf" : cell.low()) + ", "
                + (openSide() > 0 ? "inf" : cell.high()) + "]";
    }
}
