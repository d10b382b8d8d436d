package pass.logic;

import java.util.BitSet;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import pass.game.Edge;
import pass.game.Rows;
import pass.game.SparseGame;
import pass.game.StateKind;
import pass.model.Budget;
import pass.model.Direction;
import pass.model.Payoff;
import pass.model.Rational;
import pass.model.Real;
import pass.model.Tolerance;
import pass.solve.Solver;

/**
 * The exact value of F0 where much is at stake. Both sides then play for the chance of the goal first, and for further
 * rewards only among rows of equal chance. So the value is the stake times that chance, plus a bonus: the total, over
 * those rows, of each reward times the chance that it is paid.
 */
record Asymptote(IntFunction<@Nullable Rational> chance, IntFunction<@Nullable Rational> bonus, Rational from) {
    /** Null if it is out of reach, or the bonus is infinite. No row that leads to an {@code infinite} state counts. */
    static @Nullable Asymptote of(Question question, SparseGame game, BitSet goal, BitSet infinite, Budget budget) {
        SparseGame finite = avoiding(game, goal, infinite);
        IntFunction<@Nullable Rational> chance = new Solver(
                        finite, Payoff.REACHABILITY, question.direction(), question.options())
                .exactValues(Direction.MIN, budget);
        if (chance == null) {
            return null;
        }
        Measurement total = Total.of(question.inAllStates(), ofEqualChance(finite, chance), budget);
        total.enclose(Tolerance.DEFAULT, budget);
        IntFunction<@Nullable Rational> bonus = total.exact(budget);
        for (int state = 0; bonus != null && state < finite.states(); state++) {
            bonus = bonus.apply(state) == null ? null : bonus;
        }
        return bonus == null ? null : new Asymptote(chance, bonus, lastCrossing(finite, chance, bonus));
    }

    /** For a stake of at least {@link #from}. */
    Rational value(int state, Rational stake) {
        return at(chance, state).multiply(stake).add(at(bonus, state));
    }

    private static SparseGame avoiding(SparseGame game, BitSet goal, BitSet infinite) {
        SparseGame finite = game.blank(game.states());
        for (int state = 0; state < game.states(); state++) {
            StateKind kind = goal.get(state) ? StateKind.GOAL : infinite.get(state) ? StateKind.MISS : StateKind.INNER;
            for (long row = game.firstEdge(state);
                    kind == StateKind.INNER && row < game.endEdge(state);
                    row = Rows.end(game, row)) {
                if (!Rows.leadsTo(game, row, infinite::get)) {
                    finite.addEdges(game, row, Rows.end(game, row));
                }
            }
            finite.endState(kind, game.owner(state));
        }
        return finite;
    }

    private static SparseGame ofEqualChance(SparseGame game, IntFunction<@Nullable Rational> chance) {
        SparseGame equal = game.blank(game.states());
        BitSet ends = new BitSet();
        for (int state = 0; state < game.states(); state++) {
            ends.set(state, game.kind(state) != StateKind.INNER);
            for (long row = game.firstEdge(state); row < game.endEdge(state); row = Rows.end(game, row)) {
                if (Objects.equals(chance.apply(state), Rows.exactMean(game, row, chance))) {
                    Rational paid = at(chance, state).multiply(Rows.exactReward(game, row));
                    if (paid.signum() > 0) {
                        equal.addEdge(Edge.of(Edge.REWARD, game.weights().id(Real.of(paid))));
                    }
                    long first = row;
                    while (Edge.target(game.edge(first)) == Edge.REWARD) {
                        first++;
                    }
                    equal.addEdges(game, first, Rows.end(game, row));
                }
            }
            equal.endState(game.kind(state), game.owner(state));
        }
        return equal.idlingIn(ends);
    }

    /** The stake from which no row of another chance is better for the side that has it. */
    private static Rational lastCrossing(
            SparseGame game, IntFunction<@Nullable Rational> chance, IntFunction<@Nullable Rational> bonus) {
        Rational last = Rational.ZERO;
        for (int state = 0; state < game.states(); state++) {
            for (long row = game.firstEdge(state); row < game.endEdge(state); row = Rows.end(game, row)) {
                Rational ofRow = Objects.requireNonNull(Rows.exactMean(game, row, chance));
                Rational loss = at(chance, state).subtract(ofRow);
                if (loss.signum() != 0) {
                    Rational gain = ofRow.multiply(Rows.exactReward(game, row))
                            .add(Objects.requireNonNull(Rows.exactMean(game, row, bonus)))
                            .subtract(at(bonus, state));
                    last = last.max(gain.divide(loss));
                }
            }
        }
        return last;
    }

    private static Rational at(IntFunction<@Nullable Rational> values, int state) {
        return Objects.requireNonNull(values.apply(state));
    }
}
