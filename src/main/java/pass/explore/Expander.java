package pass.explore;

import pass.game.StateKind;

/** Finds the edges of states. Each thread has its own. */
@FunctionalInterface
public interface Expander {
    /**
     * Writes the moves of an inner state to {@code out}, which the caller has cleared. Leaves {@code state} as it is.
     * May throw {@link pass.model.GaveUpException}.
     */
    StateKind expand(long[] state, Successors out);
}
