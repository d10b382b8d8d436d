package pass.logic;

import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import pass.game.SparseGame;
import pass.model.Budget;
import pass.model.Payoff;
import pass.model.Rational;
import pass.model.Tolerance;
import pass.solve.TotalGame;
import pass.solve.TotalReward;
import pass.solve.Values;

/** C without a bound: the reward that is collected for ever. */
final class Total implements Measurement {
    private final Measurement untilStop;
    private final boolean isNegated;
    private final int states;

    static Measurement of(Question question, SparseGame game, Budget budget) {
        return game.hasOpponents()
                ? new OpposedTotal(new TotalGame(game, question.direction(), question.options()), question.states())
                : new Total(question, game, budget);
    }

    private Total(Question question, SparseGame game, Budget budget) {
        states = question.states();
        TotalReward total = new TotalReward(game, question.direction(), states, budget);
        untilStop = new Unbounded(question.towards(total.direction()), total.game(), Payoff.REWARD);
        isNegated = total.isNegated();
    }

    @Override
    public Values enclose(Tolerance tolerance, Budget budget) {
        Values values = untilStop.enclose(tolerance, budget);
        if (!isNegated) {
            return values;
        }
        Values negated = new Values(states, Term.ANY_NUMBER);
        for (int state = 0; state < states; state++) {
            negated.set(state, 0 - values.upper(state), 0 - values.lower(state));
        }
        return negated;
    }

    @Override
    public @Nullable IntFunction<@Nullable Rational> exact(Budget budget) {
        IntFunction<@Nullable Rational> exact = untilStop.exact(budget);
        return exact == null || !isNegated
                ? exact
                : state -> {
                    Rational value = exact.apply(state);
                    return value == null ? null : value.negate();
                };
    }
}
