package pass.solve;

import pass.model.Budget;

/** Counts work, and looks at the clock once in a while. */
final class Meter {
    private static final int POLL_INTERVAL = 1 << 18;
    private static final double SECONDS_AFTER_INTERRUPT = 0.3;
    private static final double BRIEF_SECONDS = 5;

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

    /** A meter that leaves a little time, even after Ctrl-C. */
    Meter most() {
        return new Meter(budget.isInterrupted() ? budget.within(SECONDS_AFTER_INTERRUPT) : budget.share(0.9));
    }

    /** For work that has no end of its own. */
    Meter briefly() {
        return new Meter(budget.within(BRIEF_SECONDS));
    }

    /** A meter that leaves some time for later. After Ctrl-C there is no later, and it may use up the grace period. */
    Meter share(double fraction) {
        return new Meter(budget.isInterrupted() ? budget : budget.share(fraction));
    }
}
