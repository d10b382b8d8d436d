package pass.solve;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import pass.game.StateKind;
import pass.model.Direction;
import pass.model.Payoff;
import pass.model.Rational;
import pass.solve.Sketch.Branch;
import pass.solve.Sketch.Row;

/** Solves a tiny game exactly: tries each pair of strategies, by Gauss-Jordan elimination. Null is infinity. */
final class Oracle {
    private final Sketch sketch;
    private final Payoff payoff;
    private final Direction player1;
    private final Direction player2;
    private final int size;
    private final int[] moves;
    private final int[] rows;

    private Oracle(Sketch sketch, Payoff payoff, Direction player1, Direction player2) {
        this.sketch = sketch;
        this.payoff = payoff;
        this.player1 = player1;
        this.player2 = player2;
        size = sketch.states.size();
        moves = new int[size];
        rows = new int[size];
    }

    static List<@Nullable Rational> values(Sketch sketch, Payoff payoff, Direction player1, Direction player2) {
        return new Oracle(sketch, payoff, player1, player2).choose(0);
    }

    /** Player 1 fixes its moves in the first {@code size} steps, and player 2 answers in the others. */
    private List<@Nullable Rational> choose(int step) {
        if (step == 2 * size) {
            return chain();
        }
        int state = step % size;
        boolean first = step < size;
        List<List<Row>> options = sketch.states.get(state).moves();
        int count = first || options.isEmpty()
                ? options.size()
                : options.get(moves[state]).size();
        int[] choice = first ? moves : rows;
        choice[state] = 0;
        List<@Nullable Rational> best = choose(step + 1);
        while (++choice[state] < count) {
            List<@Nullable Rational> other = choose(step + 1);
            for (int at = 0; at < size; at++) {
                if (isLess(best.get(at), other.get(at)) == ((first ? player1 : player2) == Direction.MAX)) {
                    best.set(at, other.get(at));
                }
            }
        }
        return best;
    }

    private static boolean isLess(@Nullable Rational left, @Nullable Rational right) {
        return left != null && (right == null || left.compareTo(right) < 0);
    }

    private boolean isInner(int state) {
        return sketch.states.get(state).kind() == StateKind.INNER;
    }

    private boolean isGoal(int state) {
        StateKind kind = sketch.states.get(state).kind();
        boolean unknownIsGoal = (player2 == Direction.MAX) != (payoff == Payoff.REWARD);
        return kind == StateKind.GOAL || (unknownIsGoal && (kind == StateKind.FRONTIER || kind == StateKind.FAULT));
    }

    private Row row(int state) {
        return sketch.states.get(state).moves().get(moves[state]).get(rows[state]);
    }

    private @Nullable Rational reward(int state) {
        double end = row(state).rangeEnd();
        if (Double.isNaN(end) || player2 == Direction.MIN) {
            return row(state).reward();
        }
        return Double.isFinite(end) ? Rational.exactly(end) : null;
    }

    private boolean[] reaching(IntPredicate target) {
        boolean[] reaches = new boolean[size];
        for (int round = 0; round < size * size; round++) {
            int state = round % size;
            reaches[state] |= target.test(state);
            for (Branch branch : isInner(state) ? row(state).branches() : List.<Branch>of()) {
                reaches[state] |= reaches[branch.target()];
            }
        }
        return reaches;
    }

    private List<@Nullable Rational> chain() {
        IntPredicate target = payoff == Payoff.SAFETY ? state -> !isInner(state) && !isGoal(state) : this::isGoal;
        boolean[] hopeful = reaching(target);
        boolean[] infinite = reaching(
                state -> payoff == Payoff.REWARD && (!hopeful[state] || (isInner(state) && reward(state) == null)));
        Rational[][] system = new Rational[size][size + 1];
        for (int state = 0; state < size; state++) {
            Arrays.fill(system[state], Rational.ZERO);
            system[state][state] = Rational.ONE;
            if (payoff != Payoff.REWARD && target.test(state)) {
                system[state][size] = Rational.ONE;
            } else if (isInner(state) && hopeful[state] && !infinite[state]) {
                for (Branch branch : row(state).branches()) {
                    system[state][branch.target()] = system[state][branch.target()].subtract(branch.probability());
                }
                Rational reward = payoff == Payoff.REWARD ? reward(state) : null;
                system[state][size] = reward != null ? reward : Rational.ZERO;
            }
        }
        eliminate(system);
        List<@Nullable Rational> values = new ArrayList<>();
        for (int state = 0; state < size; state++) {
            Rational value = system[state][size].divide(system[state][state]);
            values.add(infinite[state] ? null : payoff == Payoff.SAFETY ? Rational.ONE.subtract(value) : value);
        }
        return values;
    }

    /** The matrix is an M-matrix, so no pivot is 0. */
    private void eliminate(Rational[][] system) {
        for (int pivot = 0; pivot < size; pivot++) {
            for (int state = 0; state < size; state++) {
                if (state != pivot && system[state][pivot].signum() != 0) {
                    Rational factor = system[state][pivot].divide(system[pivot][pivot]);
                    for (int column = pivot; column <= size; column++) {
                        system[state][column] = system[state][column].subtract(factor.multiply(system[pivot][column]));
                    }
                }
            }
        }
    }
}
