package pass.cli;

import java.util.HashMap;
import java.util.Map;
import pass.model.Budget;

/** How long the run has taken, and whether the user has interrupted it. Safe from any thread. */
final class Clock {
    /** About how long the JVM takes to reach {@code main}. Asking it would add a quarter to that. */
    private static final double JVM_START_SECONDS = 0.05;

    private final long origin = System.nanoTime();
    private double interruptedAt = Double.POSITIVE_INFINITY;
    private final Map<Thread, Budget> current = new HashMap<>();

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
        current.values().forEach(Budget::interrupt);
    }

    /** Makes this the calling thread's budget, which an interruption ends. */
    synchronized Budget watch(Budget budget) {
        current.put(Thread.currentThread(), budget);
        if (isInterrupted()) {
            budget.interrupt();
        }
        return budget;
    }
}
