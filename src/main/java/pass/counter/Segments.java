package pass.counter;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import pass.abstraction.Inspector;
import pass.counter.Transitions.Branch;
import pass.counter.Transitions.Move;
import pass.model.Budget;
import pass.model.Expr;
import pass.model.Exprs;
import pass.model.Interval;
import pass.model.Query;
import pass.model.Rational;
import pass.model.Real;
import pass.model.Type;
import pass.solve.Solution;

/** Finds the segments of an abstraction's game, and the levels at which its edges enter them. */
final class Segments {
    private record Pay(Real reward, Rational slope) {}

    private final Transitions transitions;
    /** For each counter, the segment of each of its phases. */
    private final Map<Expr, Map<Integer, Segment>> byCounter = new LinkedHashMap<>();

    Segments(Transitions transitions, Solution solution, Budget budget) {
        this.transitions = transitions;
        for (Expr term : transitions.abstraction.precision().terms().keySet()) {
            if (term.type() == Type.INT) {
                Map<Interval, Segment> byCell = new HashMap<>();
                Map<Integer, Segment> segments = new LinkedHashMap<>();
                for (int phase : phases(term, solution, budget)) {
                    segments.put(
                            phase,
                            byCell.computeIfAbsent(transitions.cell(phase, term), cell -> new Segment(term, cell)));
                }
                byCounter.put(term, segments);
            }
        }
        byCounter
                .values()
                .forEach(segments -> segments.forEach((phase, segment) -> segment.add(phase, moves(segment, phase))));
    }

    /** Without those that only wait, if the scheduler wants runs to end. They would keep it at one level for ever. */
    private List<Segment.Move> moves(Segment segment, int phase) {
        List<Segment.Move> all = transitions.moves(phase).stream()
                .map(move -> move(segment, move))
                .toList();
        List<Segment.Move> useful = all.stream()
                .filter(move ->
                        !move.branches().stream().allMatch(branch -> branch.phase() == phase && branch.shift() == 0))
                .toList();
        Query query = transitions.abstraction.problem().query();
        return useful.isEmpty() || query.direction() == query.payoff().likesStaying() ? all : useful;
    }

    boolean isEmpty() {
        return byCounter.values().stream().allMatch(Map::isEmpty);
    }

    /** An initial state, with its level if it is a phase. */
    Place start(int state) {
        Expr init = transitions.abstraction.problem().program().init().expr();
        return enter(state, counter -> transitions.range(state, counter, init));
    }

    /** A branch's target, with all that the branch's source tells of its level. */
    Place enter(Branch branch, int target) {
        return enter(
                target,
                counter -> transitions.range(
                        branch.source(), transitions.abstraction.problem().after(branch.step(), counter), Exprs.TRUE));
    }

    private Place enter(int state, Function<Expr, Interval> levels) {
        Place best = new Place.Plain(state);
        for (Map<Integer, Segment> segments : byCounter.values()) {
            Segment segment = segments.get(state);
            if (segment != null) {
                Interval range = levels.apply(segment.counter());
                Interval inside = new Interval(
                        Math.max(range.low(), segment.cell().low()),
                        Math.min(range.high(), segment.cell().high()));
                if (inside.isPoint() && isSafe(inside)) {
                    return new Place.Level(segment, state, inside.low());
                } else if (!inside.isEmpty() && isSafe(inside)) {
                    best = new Place.Levels(segment, state, inside);
                }
            }
        }
        return best;
    }

    /** The states that can get, by shifts within their cell, to one where the term's level makes a difference. */
    private Set<Integer> phases(Expr term, Solution solution, Budget budget) {
        Set<Integer> phases = new LinkedHashSet<>();
        Map<Integer, List<Integer>> sources = new HashMap<>();
        for (int state = 0; state < transitions.game.states(); state++) {
            budget.check();
            Interval cell = transitions.cell(state, term);
            if (cell.isPoint()
                    || solution.bounds(state).width() == 0
                    || !hasSafeEnds(cell)
                    || !transitions.moves(state).stream().allMatch(move -> pay(term, cell, move) != null)) {
                continue;
            }
            for (Move move : transitions.moves(state)) {
                boolean levelMatters =
                        Objects.requireNonNull(pay(term, cell, move)).slope().signum() != 0;
                for (Branch branch : move.branches()) {
                    if (transitions.shift(branch, term) != null) {
                        levelMatters |= branch.targets().stream().distinct().count() > 1;
                        sources.computeIfAbsent(inCell(branch, term, cell), target -> new ArrayList<>())
                                .add(state);
                    }
                }
                if (levelMatters) {
                    phases.add(state);
                }
            }
        }
        for (Deque<Integer> open = new ArrayDeque<>(phases); !open.isEmpty(); ) {
            sources.getOrDefault(open.remove(), List.of()).stream()
                    .filter(phases::add)
                    .forEachOrdered(open::add);
        }
        return phases;
    }

    /** Where a shift leads as long as the term stays in its cell. */
    private int inCell(Branch branch, Expr term, Interval cell) {
        return transitions.with(branch.targets().get(0), term, cell.low() != Long.MIN_VALUE ? cell.low() : cell.high());
    }

    private Segment.Move move(Segment segment, Move move) {
        Pay pay = Objects.requireNonNull(pay(segment.counter(), segment.cell(), move));
        return new Segment.Move(
                move.branches().stream().map(branch -> branch(segment, branch)).toList(), pay.reward(), pay.slope());
    }

    private Segment.Branch branch(Segment segment, Branch branch) {
        Expr counter = segment.counter();
        Map<Integer, Segment> segments = Objects.requireNonNull(byCounter.get(counter));
        Long shift = transitions.shift(branch, counter);
        if (shift == null) {
            Place target = Place.anyOf(branch.targets().stream()
                    .distinct()
                    .map(state -> enter(branch, state))
                    .toList());
            return new Segment.Branch(branch.weight(), probability(branch), 0, -1, level -> target);
        }
        int inCell = inCell(branch, counter, segment.cell());
        Map<Integer, Place> exits = new HashMap<>();
        return new Segment.Branch(
                branch.weight(), probability(branch), shift, segments.containsKey(inCell) ? inCell : -1, level -> {
                    int state = transitions.with(branch.targets().get(0), counter, level + shift);
                    Segment entered = segments.get(state);
                    if (entered != null) {
                        return new Place.Level(entered, state, level + shift);
                    }
                    // The game lacks the state only if no run has this level in this phase.
                    return state < 0
                            ? Place.Fixture.UNKNOWN
                            : exits.computeIfAbsent(state, exit -> enter(branch, exit));
                });
    }

    private Real probability(Branch branch) {
        return Objects.requireNonNull(transitions.game.weights().value(branch.weight()));
    }

    /** A move's reward as a function of the term; null if it depends on more, or is negative somewhere in the cell. */
    private @Nullable Pay pay(Expr term, Interval cell, Move move) {
        Real reward = Real.ZERO;
        Rational slope = Rational.ZERO;
        for (int weight : move.rewards()) {
            Real amount = transitions.game.weights().value(weight);
            if (amount == null) {
                Rational atZero = varyingReward(term, move, 0);
                Rational atOne = varyingReward(term, move, 1);
                if (atZero == null || atOne == null) {
                    return null;
                }
                amount = Real.of(atZero);
                slope = atOne.subtract(atZero);
            }
            reward = reward.add(amount);
        }
        long cheapest = slope.signum() < 0 ? cell.high() : cell.low();
        boolean fallsForEver = slope.signum() != 0 && (cheapest == Long.MIN_VALUE || cheapest == Long.MAX_VALUE);
        return fallsForEver
                        || reward.lower()
                                        .add(slope.multiply(Rational.of(cheapest)))
                                        .signum()
                                < 0
                ? null
                : new Pay(reward, slope);
    }

    private @Nullable Rational varyingReward(Expr term, Move move, long level) {
        Inspector inspector = transitions.abstraction.inspector();
        long[] state = transitions.space.state(move.branches().get(0).source());
        Rational sum = inspector.varyingReward(state, null, term, level);
        for (Branch branch : move.branches()) {
            Rational paid = branch.step().picks().isEmpty()
                    ? Rational.ZERO
                    : inspector.varyingReward(state, branch.step().action(), term, level);
            if (sum == null || paid == null || !probability(branch).isExact()) {
                return null;
            }
            sum = sum.add(paid.multiply(probability(branch).exact()));
        }
        return sum;
    }

    private static boolean isSafe(Interval levels) {
        return levels.isWithin(-Transitions.MAX_LEVEL, Transitions.MAX_LEVEL);
    }

    /** Whether the cell has an end, and no end that is finite but beyond the levels that can be counted with. */
    private static boolean hasSafeEnds(Interval cell) {
        long low = cell.low() == Long.MIN_VALUE ? cell.high() : cell.low();
        long high = cell.high() == Long.MAX_VALUE ? cell.low() : cell.high();
        return isSafe(new Interval(low, high));
    }
}
