package pass.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import pass.check.Answer;
import pass.explain.Checked;
import pass.explain.Explainer;
import pass.explain.Explanation;
import pass.explain.Infinities;
import pass.explain.Strategies;
import pass.explain.StrategyTable;
import pass.export.StrategyWriter;
import pass.model.Budget;
import pass.model.Formula;
import pass.model.GaveUpException;
import pass.model.InputException;
import pass.model.Program;
import pass.model.Property;
import pass.refine.RefinementStrategy;

/** Finds the {@link Reasons} that the options ask for, for the answers on one program. */
final class Reasoner {
    private final Program program;
    private final Options options;
    private final Terminal terminal;
    private boolean hasShownDeadlock;
    private volatile boolean owesStrategy;
    private volatile ExitCode exitCode = ExitCode.ANSWERED;

    /** Refuses at once if a strategy is asked for that these properties cannot have. */
    Reasoner(Program program, List<Property> properties, Options options, Terminal terminal) {
        this.program = program;
        this.options = options;
        this.terminal = terminal;
        if (options.strategyFile() != null) {
            if (properties.size() != 1) {
                throw new UsageException("--export-strategy needs one property, not " + properties.size()
                        + (properties.isEmpty() ? "" : ": pick one with --prop"));
            }
            Formula formula = properties.get(0).formula();
            if (formula != null) {
                Strategies.requireTable(formula, program);
            }
            owesStrategy = true;
        }
    }

    /** Gives a task with its final answer its reasons, each as soon as it is known. */
    void complete(Task task, boolean hasMetDeadlock, Budget budget) {
        Answer answer = task.answer("");
        if (!(answer instanceof Answer.Value || answer instanceof Answer.Verdict)) {
            abandonStrategy("the property has no guaranteed answer", ExitCode.FAULTY_INPUT);
            return;
        }
        Formula formula = Objects.requireNonNull(task.property().formula());
        Checked checked = new Checked(program, options.settings(), answer, task.seconds());
        String infinity = infinity(task, program, options);
        Path file = options.strategyFile();
        Explanation owed = options.explain() ? new Explanation.Remark("No explanation: the run ended first.") : null;
        task.add(new Reasons(program, infinity, owed, null, null));
        Reasons.Export strategy = file == null ? null : export(formula, checked, file, budget);
        task.add(new Reasons(program, infinity, owed, null, strategy));
        if (options.explain()) {
            Explainer explainer = new Explainer(checked, budget);
            Explanation explanation = explainer.explain(formula);
            task.add(new Reasons(program, infinity, explanation, null, strategy));
            // A deadlock that is a property's target ends the run, and so is not met.
            boolean asksForDeadlock =
                    task.property().text().contains("\"deadlock\"") && !(explanation instanceof Explanation.Shortest);
            if ((hasMetDeadlock || asksForDeadlock) && !hasShownDeadlock) {
                hasShownDeadlock = true;
                task.add(new Reasons(program, infinity, explanation, explainer.deadlock(), strategy));
            }
        } else if (options.settings().refinement().strategy() == RefinementStrategy.STRONGEST_EVIDENCE) {
            Explanation evidence =
                    new Explainer(checked, budget).evidence(formula).orElse(null);
            task.add(new Reasons(program, infinity, evidence, null, strategy));
        }
    }

    /** Why a task's answer is infinite, if it is. This takes no further work. */
    static @Nullable String infinity(Task task, Program program, Options options) {
        Checked checked = new Checked(program, options.settings(), task.answer(""), task.seconds());
        return checked.isUnbounded()
                ? Infinities.reason(Objects.requireNonNull(task.property().formula()), checked)
                : null;
    }

    /** Says so if the run ends before the strategy is written. */
    ExitCode close(String reasonToStop) {
        abandonStrategy(reasonToStop, ExitCode.ONLY_BOUNDS);
        return exitCode;
    }

    private Reasons.@Nullable Export export(Formula formula, Checked checked, Path file, Budget budget) {
        try {
            StrategyTable table = Strategies.of(formula, checked, budget);
            StrategyWriter.write(table, file);
            owesStrategy = false;
            return new Reasons.Export(file, table.size(), table.guarantees());
        } catch (InputException unwritable) {
            abandonStrategy(unwritable.problem(), ExitCode.FAULTY_INPUT);
        } catch (GaveUpException cutShort) {
            abandonStrategy(String.valueOf(cutShort.getMessage()), ExitCode.ONLY_BOUNDS);
        } catch (OutOfMemoryError full) {
            abandonStrategy("the memory limit was reached", ExitCode.ONLY_BOUNDS);
        }
        return null;
    }

    private synchronized void abandonStrategy(String reason, ExitCode code) {
        if (owesStrategy) {
            owesStrategy = false;
            exitCode = code;
            terminal.log("error: no strategy was exported: " + reason);
        }
    }
}
