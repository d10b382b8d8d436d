package pass.cli;

import java.nio.file.Path;
import pass.learn.Learned;
import pass.model.Budget;
import pass.model.GaveUpException;
import pass.trace.TraceFile;

/** {@code pass learn}: writes a model of a trace file to standard output. */
final class Learn {
    private Learn() {}

    static ExitCode run(Options options, Learned.Method method, Terminal terminal, Clock clock) {
        if (options.files().size() > 1 || !options.propertyTexts().isEmpty()) {
            throw new UsageException("pass learn takes one trace file, and no properties");
        }
        Budget budget = clock.watch(new Budget(options.timeoutSeconds() - clock.seconds(), options.memoryBytes(), 1));
        try {
            TraceFile traces = new TraceFile(Path.of(options.files().get(0)), budget);
            traces.notes().forEach(note -> terminal.log("note: " + note));
            Learned learned =
                    Learned.from(traces, method, options.settings().simulation().confidence(), budget);
            learned.notes().forEach(note -> terminal.log("note: " + note));
            String summary =
                    Words.count(learned.states(), "state") + ", learned from " + Words.count(traces.runs(), "run")
                            + (learned.method() == Learned.Method.COUNT ? " by counting." : " by merging.");
            terminal.log(summary);
            terminal.print("// " + summary + "\n" + learned.text());
            return ExitCode.ANSWERED;
        } catch (GaveUpException spent) {
            terminal.log("error: no model was learned: " + spent.getMessage());
            return ExitCode.ONLY_BOUNDS;
        }
    }
}
