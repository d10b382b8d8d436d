package pass.smt;

import java.time.Duration;
import java.util.Timer;
import java.util.TimerTask;
import org.jspecify.annotations.Nullable;
import org.sosy_lab.common.ShutdownManager;
import org.sosy_lab.java_smt.api.SolverContext;
import org.sosy_lab.java_smt.api.SolverException;
import pass.model.Budget;
import pass.model.GaveUpException;

/** A running solver, which is stopped in mid-call when its time is up. After a failure it is worn out. */
final class Session implements AutoCloseable {
    private static final long POLL_MILLIS = 25;
    /** A context never forgets a formula, and slows down with their number. */
    private static final int MAX_CALLS = 4000;

    private final Backend backend;
    private final Budget budget;
    private final ShutdownManager shutdown = ShutdownManager.create();
    private final SolverContext context;
    private final Timer watchdog;
    private int calls;
    private boolean hasFailed;
    /** For the call in progress; null between calls. */
    private @Nullable Duration limit;

    private long startNanos;

    interface Call<T> {
        T run() throws SolverException, InterruptedException;
    }

    Session(Backend backend, Budget budget) {
        this.backend = backend;
        this.budget = budget;
        context = backend.open(shutdown.getNotifier());
        watchdog = new Timer("solver watchdog", true);
        TimerTask poll = new TimerTask() {
            @Override
            public void run() {
                stopIfOverdue();
            }
        };
        watchdog.schedule(poll, POLL_MILLIS, POLL_MILLIS);
    }

    Backend backend() {
        return backend;
    }

    SolverContext context() {
        return context;
    }

    boolean isWornOut() {
        return hasFailed || calls > MAX_CALLS || shutdown.getNotifier().shouldShutdown();
    }

    /** Whatever goes wrong inside the solver, "unknown" included, comes out as a {@link GaveUpException}. */
    <T> T call(Duration timeLimit, Call<T> call) {
        budget.check();
        boolean isDone = false;
        watch(timeLimit);
        try {
            shutdown.getNotifier().shutdownIfNecessary();
            T result = call.run();
            // What a solver says after it was told to stop is not trusted.
            shutdown.getNotifier().shutdownIfNecessary();
            isDone = true;
            return result;
        } catch (SolverException | InterruptedException | RuntimeException | AssertionError | StackOverflowError e) {
            budget.check();
            throw new GaveUpException(
                    shutdown.getNotifier().shouldShutdown()
                            ? backend + " found no answer to a query in " + timeLimit.toSeconds() + " s"
                            : backend + " gave up: " + (e.getMessage() != null ? e.getMessage() : e));
        } finally {
            watch(null);
            hasFailed |= !isDone;
            calls++;
        }
    }

    private synchronized void watch(@Nullable Duration timeLimit) {
        limit = timeLimit;
        startNanos = System.nanoTime();
    }

    private synchronized void stopIfOverdue() {
        Duration running = Duration.ofNanos(System.nanoTime() - startNanos);
        // A request is made only once, and Z3 forgets one that comes before its search has begun.
        if (limit != null && running.toMillis() >= POLL_MILLIS && (budget.isSpent() || running.compareTo(limit) > 0)) {
            shutdown.requestShutdown("out of time");
        }
    }

    @Override
    public void close() {
        watchdog.cancel();
        context.close();
    }
}
