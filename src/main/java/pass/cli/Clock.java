package pass.cli;

import org.jspecify.annotations.Nullable;
import pass.model.Budget;

/** How long the run has taken, and whether the user has interrupted it. Safe from any thread. */
final class Clock {
    /** About how long the JVM takes to reach {@code main}. Asking it would add a quarter to that. */
    private static final double JVM_START_SECONDS = 0.05;

    private final long origin = System.nanoTime();
    private double interruptedAt = Double.POSITIVE_INFINITY;
    private @Nullable Budget current;

    /** Since the process started. */
    double seconds() {
        return JVM_START_SECONDS + (System.nanoTime() - origin) / 1e9;
    }

    /** Infinite if there was no interruption. */
    synchronized double interruptedAt() {
        return interruptedAt;
    }

    synchronized boolean isInterrupted() {
        return Double.isFinite(interruptedAt);
    }

    synchronized void interrupt() {
        interruptedAt = Math.min(interruptedAt, seconds());
        if (current != null) {
            current.interrupt();
        }
    }

    /** Makes this the budget that an interruption ends. */
    synchronized Budget watch(Budget budget) {
        current = budget;
        if (isInterrupted()) {
            budget.interrupt();
        }
        return budget;
    }
}
