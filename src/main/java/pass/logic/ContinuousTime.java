package pass.logic;

import pass.model.InputException;
import pass.model.Real;
import pass.model.Rewards;

/**
 * The operators of a CTMC that are bounded in time.
 *
 * <p>Where only the initial states are wanted, the model may be partial. A state without edges is then one in which
 * the path formula is decided (only if the window opens at 0), or a {@link pass.game.StateKind#FRONTIER frontier}
 * state, whose future is worth anything. The caller explores further while the bounds are too wide.
 */
final class ContinuousTime {
    private ContinuousTime() {}

    /** The window has an end, or opens after 0. */
    static Measurement probability(Question question, Path path, Window window) {
        throw new InputException(question.span(), "time bounds on a CTMC cannot be checked yet");
    }

    /** {@code C<=time}. */
    static Measurement cumulativeReward(Question question, Rewards rewards, Real time) {
        throw new InputException(question.span(), "cumulative rewards of a CTMC cannot be checked yet");
    }

    /** {@code I=time}. */
    static Measurement instantReward(Question question, Rewards rewards, Real time) {
        throw new InputException(question.span(), "instantaneous rewards of a CTMC cannot be checked yet");
    }
}
