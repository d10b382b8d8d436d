package pass.cli;

import pass.api.Session;
import pass.check.Answer;
import pass.model.Budget;

/** Tries tasks within the run's limits, and keeps note of what goes wrong outside them. Safe from any thread. */
final class Attempts {
    private final Options options;
    private final Terminal terminal;
    private final Clock clock;
    private ExitCode exitCode = ExitCode.ANSWERED;

    Attempts(Options options, Terminal terminal, Clock clock) {
        this.options = options;
        this.terminal = terminal;
        this.clock = clock;
    }

    double secondsLeft() {
        return Math.min(options.timeoutSeconds(), clock.interruptedAt()) - clock.seconds();
    }

    boolean canGoOn() {
        return secondsLeft() > 0 && hasAudience();
    }

    String reasonToStop() {
        return clock.isInterrupted()
                ? "interrupted"
                : hasAudience() ? "the time limit was reached" : "standard output was closed";
    }

    private boolean hasAudience() {
        return !terminal.hasLostOutput() || options.experiment().writesFiles();
    }

    /** Whether the answer is one that more time would not improve. */
    boolean attempt(Session session, Progress progress, Task task, double seconds, long memoryBytes, int threads) {
        Budget budget = clock.watch(new Budget(seconds, memoryBytes, threads));
        progress.follow(task);
        double start = clock.seconds();
        task.begin(() -> clock.seconds() - start);
        Answer answer;
        try {
            answer = session.check(task.property(), budget);
        } catch (OutOfMemoryError full) {
            answer = task.soFar(Task.MEMORY_LIMIT);
        } catch (RuntimeException | Error failure) {
            answer = answerTo(failure);
        }
        task.record(answer, clock.seconds() - start);
        String shortfall = Outcome.shortfall(answer);
        return shortfall == null || !shortfall.contains(budget.reason());
    }

    /** For a failure that costs one task its answer. */
    synchronized Answer answerTo(Throwable failure) {
        if (Failures.exitCode(failure) == ExitCode.BUG) {
            exitCode = ExitCode.BUG;
        }
        return new Answer.Failure(Failures.message(failure, options.verbose()));
    }

    /** Reports a failure that belongs to no task. */
    synchronized void fail(Throwable failure) {
        exitCode = exitCode.orGraver(Failures.report(failure, terminal, options.verbose()));
    }

    synchronized ExitCode exitCode() {
        return exitCode;
    }
}
