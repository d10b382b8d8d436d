package pass.logic;

import java.util.BitSet;
import pass.model.InputException;
import pass.model.Rewards;

/** Long-run averages of chains and MDPs. The model is complete: every state has its edges. */
final class LongRun {
    private LongRun() {}

    /** S: the share of the time that is spent in these states. */
    static Measurement probability(Question question, BitSet states) {
        throw new InputException(question.span(), "long-run probabilities cannot be checked yet");
    }

    /** R[S]: the reward for each step, or unit of time. */
    static Measurement reward(Question question, Rewards rewards) {
        throw new InputException(question.span(), "long-run rewards cannot be checked yet");
    }
}
