package pass.refine;

import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import pass.explore.Explorer;
import pass.explore.StateSpace;
import pass.model.Budget;

/** Explores in growing instalments, so that a model without end is solved now and then, as far as it is known. */
final class Exploration {
    /** The share of the time left that exploring may take; the rest is for solving what it found. */
    static final double TIME_SHARE = 0.75;

    private static final int GROWTH = 4;

    private final Explorer explorer;
    private long limit;

    Exploration(Explorer explorer, long firstLimit) {
        this.explorer = explorer;
        limit = firstLimit;
    }

    StateSpace extend(boolean stopAtFault, Budget budget, LongConsumer progress) {
        StateSpace space = explorer.explore(limit, stopAtFault, budget.share(TIME_SHARE), progress);
        limit = Math.min(limit, Integer.MAX_VALUE) * GROWTH;
        return space;
    }

    static boolean canGoOn(StateSpace space) {
        return space.stop() == StateSpace.Stop.STATE_LIMIT;
    }

    /** Why an exploration has ended early for good, if it has. */
    static @Nullable String deadEnd(StateSpace space) {
        return space.isComplete() || canGoOn(space) ? null : space.reason();
    }
}
