package pass.refine;

import pass.abstraction.Oracle;
import pass.model.Budget;

/**
 * When {@link Shortcuts} are tried, and for how long: in the first round, and again whenever the rounds have doubled. A
 * try gets about as long as the search has taken so far, so that it costs little where refinement would do.
 */
final class ShortcutSchedule {
    private static final double LEAST_SECONDS = 0.5;
    private static final int MAX_SIZE = 1 << 20;

    private final Oracle oracle;
    private final Observer observer;
    private final Stopwatch watch = new Stopwatch();
    private double seconds;
    private int rounds;
    private int due = 1;

    ShortcutSchedule(Oracle oracle, Observer observer) {
        this.oracle = oracle;
        this.observer = observer;
    }

    /** At least as good as the round's own estimate. */
    Estimate improve(Round round) {
        if (++rounds < due || round.task().demand().isMetBy(round.estimate())) {
            return round.estimate();
        }
        seconds += watch.lap();
        Budget budget = round.budget().within(Math.max(LEAST_SECONDS, seconds));
        int size = (int) Math.min(MAX_SIZE, Shortcuts.FIRST_SIZE * Math.pow(8, (rounds - 1) / 4.0));
        Estimate estimate = new Shortcuts(round, budget, size, observer).estimate(oracle);
        due = budget.isSpent() ? rounds + 4 : Math.max(rounds + 4, 2 * rounds);
        return estimate;
    }
}
