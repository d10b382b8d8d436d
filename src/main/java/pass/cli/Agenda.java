package pass.cli;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import pass.check.Answer;

/** Reports each task once and in order, in whichever order and on whichever thread they end. */
final class Agenda {
    private final Queue<Task> unreported;
    private final Set<Task> ended = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Report report;
    private final @Nullable Expectations expectations;
    private ExitCode exitCode = ExitCode.ANSWERED;

    Agenda(List<Task> tasks, Report report, @Nullable Expectations expectations) {
        this.unreported = new ArrayDeque<>(tasks);
        this.report = report;
        this.expectations = expectations;
    }

    /** The task's recorded answer is final. */
    synchronized void end(Task task) {
        ended.add(task);
        while (ended.contains(unreported.peek())) {
            report(unreported.remove(), "");
        }
    }

    /** Reports the remaining tasks as far as they have got. What ends later is ignored. */
    synchronized ExitCode close(String reasonToStop) {
        while (!unreported.isEmpty()) {
            report(unreported.remove(), reasonToStop);
        }
        report.finish();
        return exitCode;
    }

    private void report(Task task, String reasonToStop) {
        Answer answer = task.answer(reasonToStop);
        Comparison comparison = expectations == null ? null : expectations.compare(task.property(), answer);
        Outcome outcome = new Outcome(task.property(), answer, task.seconds(), comparison, task.reasons());
        report.add(outcome);
        exitCode = exitCode.orGraver(outcome.exitCode());
    }
}
