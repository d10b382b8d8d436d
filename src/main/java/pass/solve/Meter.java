package pass.solve;

import pass.model.Budget;

/** Counts work, and looks at the clock once in a while. */
final class Meter {
    private static final int POLL_INTERVAL = 1 << 18;

    private final Budget budget;
    private long untilPoll = POLL_INTERVAL;
    long sweeps;

    Meter(Budget budget) {
        this.budget = budget;
    }

    /** Throws {@link pass.model.GaveUpException} once the budget is spent. A step is about the work of one edge. */
    void tick(long steps) {
        untilPoll -= steps;
        if (untilPoll < 0) {
            untilPoll = POLL_INTERVAL;
            budget.check();
        }
    }

    /** A meter that leaves some time for later. After Ctrl-C there is no later, and it may use up the grace period. */
    Meter share(double fraction) {
        return new Meter(budget.isInterrupted() ? budget : budget.share(fraction));
    }
}
