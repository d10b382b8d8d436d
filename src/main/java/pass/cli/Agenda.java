package pass.cli;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import org.jspecify.annotations.Nullable;
import pass.check.Answer;

/** Reports each task once and in order, in whichever order and on whichever thread they end. */
final class Agenda {
    private final Queue<Task> unreported;
    private final Map<Task, Outcome> ended = new HashMap<>();
    private final List<Report> reports;
    private final @Nullable Workload expected;
    private ExitCode exitCode = ExitCode.ANSWERED;

    /** Answers are compared with the {@code RESULT} comments of {@code expected}, if it is there. */
    Agenda(List<Task> tasks, List<Report> reports, @Nullable Workload expected) {
        this.unreported = new ArrayDeque<>(tasks);
        this.reports = reports;
        this.expected = expected;
    }

    /** The task's recorded answer is final. */
    void end(Task task) {
        accept(task, outcome(task, ""));
    }

    /** Reports the remaining tasks as far as they have got. What ends later is ignored. */
    synchronized ExitCode close(String reasonToStop) {
        while (!unreported.isEmpty()) {
            Task task = unreported.element();
            accept(task, outcome(task, reasonToStop));
        }
        for (Report report : reports) {
            report.finish();
        }
        return exitCode;
    }

    private synchronized void accept(Task task, Outcome outcome) {
        if (unreported.isEmpty()) {
            return;
        }
        ended.put(task, outcome);
        for (Report report : reports) {
            report.preview(outcome);
        }
        while (ended.containsKey(unreported.peek())) {
            Outcome next = Objects.requireNonNull(ended.remove(unreported.remove()));
            for (Report report : reports) {
                report.add(next);
            }
            exitCode = exitCode.orGraver(next.exitCode());
        }
    }

    private Outcome outcome(Task task, String reasonToStop) {
        Answer answer = task.answer(reasonToStop);
        return new Outcome(
                task.point(),
                task.index(),
                task.hasBegun(),
                task.property(),
                answer,
                task.seconds(),
                compare(task, answer),
                task.reasons());
    }

    private @Nullable Comparison compare(Task task, Answer answer) {
        Workload workload = expected;
        if (workload == null) {
            return null;
        } else if (!task.hasBegun()) {
            return new Comparison(Comparison.Status.NOT_TESTED, "the point was not reached");
        }
        Map<String, String> constants = task.point().texts();
        return new Expectations(constants, expression -> workload.evaluate(expression, constants))
                .compare(task.property(), answer);
    }
}
