package pass.logic;

import java.util.BitSet;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import pass.longrun.Averages;
import pass.model.Budget;
import pass.model.Rational;
import pass.model.Rewards;
import pass.model.Tolerance;
import pass.solve.Values;

/** Long-run averages of chains and MDPs. The model is complete: every state has its edges. */
final class LongRun implements Measurement {
    private final Question question;
    private final @Nullable BitSet states;
    private final @Nullable Rewards rewards;
    private @Nullable Averages averages;

    private LongRun(Question question, @Nullable BitSet states, @Nullable Rewards rewards) {
        this.question = question;
        this.states = states;
        this.rewards = rewards;
    }

    /** S: the share of the time that is spent in these states. */
    static Measurement probability(Question question, BitSet states) {
        return new LongRun(question, states, null);
    }

    /** R[S]: the reward for each step, or unit of time. */
    static Measurement reward(Question question, Rewards rewards) {
        return new LongRun(question, null, rewards);
    }

    @Override
    public Values enclose(Tolerance tolerance, Budget budget) {
        return averages(budget).enclose(tolerance, budget);
    }

    @Override
    public @Nullable Values classify(Budget budget) {
        return states == null ? null : averages(budget).classify(budget);
    }

    @Override
    public @Nullable IntFunction<@Nullable Rational> exact(Budget budget) {
        return averages(budget).exact(budget);
    }

    private Averages averages(Budget budget) {
        if (averages == null) {
            averages = new Averages(
                    question.model().rates(rewards, budget),
                    states,
                    question.direction(),
                    question.states(),
                    question.options(),
                    budget);
        }
        return averages;
    }
}
