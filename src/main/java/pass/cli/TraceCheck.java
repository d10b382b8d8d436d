package pass.cli;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import pass.check.Answer;
import pass.model.Budget;
import pass.model.InputException;
import pass.model.Variable;
import pass.syntax.Instance;
import pass.trace.BlackBox;
import pass.trace.TraceFile;

/** Checks a trace file that is given in place of a model. One pass serves all properties, at all points. */
final class TraceCheck {
    private final Options options;
    private final TraceFile traces;
    private final List<Task> tasks = new ArrayList<>();

    TraceCheck(Options options, Workload workload, TraceFile traces, Terminal terminal) {
        this.options = options;
        this.traces = traces;
        if (options.printModel()
                || options.explain()
                || options.modelFile() != null
                || options.strategyFile() != null
                || options.picturesFolder() != null) {
            throw new UsageException("a trace file has no model to show, explain or export: pass learn makes one");
        }
        traces.notes().forEach(note -> terminal.log("note: " + note));
        if (workload.indices().isEmpty()) {
            terminal.log("The file holds " + Words.count(traces.runs(), "run") + ", with the variables "
                    + traces.variables().stream().map(Variable::name).toList()
                    + ". No property is given: name a file of them, or use --pf.");
        }
        Experiment experiment = options.experiment();
        for (int i = 0; i < experiment.size(); i++) {
            long place = experiment.share().place(i);
            Instance instance = workload.model(experiment.grid().point(place)).instance();
            for (Task task : workload.tasks(place)) {
                task.load(instance);
                tasks.add(task);
            }
        }
    }

    List<Task> tasks() {
        return tasks;
    }

    /** Part of a file is no fair sample, so there is nothing to hand back at a time limit: the run just ends. */
    void answer(Agenda agenda, Clock clock) {
        double start = clock.seconds();
        double confidence = options.settings().simulation().confidence();
        List<Answer> answers;
        try {
            answers =
                    BlackBox.check(traces, tasks.stream().map(Task::property).toList(), confidence, Budget.unlimited());
        } catch (InputException fault) {
            answers = Collections.nCopies(tasks.size(), new Answer.Failure(fault.getMessage()));
        }
        for (int i = 0; i < tasks.size(); i++) {
            tasks.get(i).record(answers.get(i), clock.seconds() - start);
            agenda.end(tasks.get(i));
        }
    }
}
