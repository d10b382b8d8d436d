package pass.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import pass.api.Session;
import pass.api.Worker;
import pass.export.ModelFiles;
import pass.export.Pictures;
import pass.files.OutputFolder;
import pass.model.Budget;
import pass.model.GaveUpException;
import pass.model.InputException;
import pass.model.Program;
import pass.smt.SmtOptions;
import pass.trace.TraceFile;

/** Loads and checks on a worker thread, while the calling thread shows progress and holds the worker to the limits. */
final class Run {
    private static final long POLL_MILLIS = 100;
    /** How long the worker may take to come back after the time limit or Ctrl-C. */
    private static final double PATIENCE_SECONDS = 0.9;
    /** A run that ends sooner shows no status line. */
    private static final double QUIET_SECONDS = 0.5;

    private final Options options;
    private final Terminal terminal;
    private final Clock clock;
    private final Progress progress;
    private final Attempts attempts;
    private volatile @Nullable Agenda agenda;
    private volatile @Nullable Sweep sweep;
    private volatile @Nullable Reasoner reasoner;
    private volatile ExitCode workerCode = ExitCode.ANSWERED;

    Run(Options options, Terminal terminal, Clock clock) {
        this.options = options;
        this.terminal = terminal;
        this.clock = clock;
        this.progress = new Progress(
                terminal, options.verbose(), options.json() ? terminal::log : terminal::print, Map.of(), Set.of());
        this.attempts = new Attempts(options, terminal, clock);
    }

    ExitCode execute() {
        Thread worker = Worker.launch(this::work);
        while (worker.isAlive() && secondsLeft() > -PATIENCE_SECONDS) {
            if (clock.seconds() > QUIET_SECONDS) {
                showProgress();
            }
            try {
                worker.join(POLL_MILLIS);
            } catch (InterruptedException cancelled) {
                clock.interrupt();
            }
        }
        terminal.clearStatus();
        String reasonToStop = attempts.reasonToStop();
        Reasoner reasoning = reasoner;
        if (reasoning != null) {
            workerCode = workerCode.orGraver(reasoning.close(reasonToStop));
        }
        Agenda loaded = agenda;
        if (loaded != null) {
            return loaded.close(reasonToStop).orGraver(workerCode).orGraver(attempts.exitCode());
        }
        report().finish();
        if (workerCode == ExitCode.ANSWERED) {
            terminal.log("error: " + reasonToStop + " while the model was being read");
        }
        return workerCode.orGraver(ExitCode.ONLY_BOUNDS);
    }

    private void showProgress() {
        Sweep running = sweep;
        if (running == null) {
            progress.show();
        } else {
            terminal.showStatus(running.status());
        }
    }

    private double secondsLeft() {
        return attempts.secondsLeft();
    }

    private Report report() {
        return options.json()
                ? new JsonReport(terminal)
                : new TextReport(terminal, options.settings().tolerance());
    }

    private Agenda agenda(Workload workload, List<Task> tasks) {
        Experiment experiment = options.experiment();
        List<Report> reports = new ArrayList<>();
        reports.add(
                experiment.isSweep() && !options.json()
                        ? new TableReport(
                                terminal,
                                experiment,
                                new Rows(options, workload),
                                options.settings().tolerance())
                        : report());
        if (experiment.writesFiles()) {
            reports.add(new FilesReport(options, new Rows(options, workload), attempts::fail));
        }
        return new Agenda(tasks, reports, options.test() ? workload : null);
    }

    private void sweep(Workload workload) {
        Experiment experiment = options.experiment();
        List<List<Task>> jobs = new ArrayList<>();
        for (int i = 0; i < experiment.size(); i++) {
            jobs.add(workload.tasks(experiment.share().place(i)));
        }
        Agenda loaded = agenda(workload, jobs.stream().flatMap(List::stream).toList());
        Sweep started = new Sweep(options, workload, loaded, attempts, terminal, clock);
        agenda = loaded;
        sweep = started;
        started.run(jobs);
    }

    private void work() {
        try {
            Workload workload = new Workload(options);
            Experiment experiment = options.experiment();
            TraceFile traces = workload.traces();
            if (traces != null) {
                TraceCheck check = new TraceCheck(options, workload, traces, terminal);
                Agenda loaded = agenda(workload, check.tasks());
                agenda = loaded;
                check.answer(loaded, clock);
                return;
            } else if (workload.indices().isEmpty() && (experiment.isSweep() || experiment.writesFiles())) {
                throw new UsageException("an experiment needs a property: name a file of them, or use --pf");
            } else if (experiment.isSweep()) {
                sweep(workload);
                return;
            } else if (options.printModel()) {
                terminal.print(workload.printModel());
            } else if (workload.selected().isEmpty() && options.modelFile() == null) {
                terminal.log("The model loads without errors. No property is given: name a file of them, or use --pf.");
            }
            List<Task> tasks = workload.tasks(0);
            for (Task task : tasks) {
                task.load(workload.instance());
            }
            Agenda loaded = agenda(workload, tasks);
            checkAndDump(workload, tasks, loaded);
        } catch (RuntimeException | Error failure) {
            workerCode = workerCode.orGraver(Failures.report(failure, terminal, options.verbose()));
        }
    }

    private void checkAndDump(Workload workload, List<Task> tasks, Agenda agenda) {
        Path scripts = options.settings().refinement().smt().scriptFolder();
        Path folder = scripts != null ? scripts : options.picturesFolder();
        if (folder == null) {
            checkAll(workload, tasks, agenda);
            return;
        }
        try (OutputFolder output = OutputFolder.open(folder);
                Pictures pictures = options.picturesFolder() == null
                        ? null
                        : new Pictures(output, workload.instance().properties())) {
            if (scripts != null) {
                output.reserve(SmtOptions.SCRIPT_NAMES);
            }
            if (pictures != null) {
                terminal.log("Pictures of the rounds: " + pictures.index());
                progress.drawInto(pictures);
            }
            checkAll(workload, tasks, agenda);
        }
    }

    /**
     * Gives each task an equal share of the time left. One that runs out of time starts again after the others, if they
     * leave it more than it has had.
     */
    private void checkAll(Workload workload, List<Task> tasks, Agenda agenda) {
        Program program = workload.instance().program();
        Reasoner reasoner =
                new Reasoner(program, tasks.stream().map(Task::property).toList(), options, terminal);
        this.reasoner = reasoner;
        this.agenda = agenda;
        Session session = workload.sample().session(options.settings(), progress);
        if (options.modelFile() != null) {
            export(session, options.modelFile(), secondsLeft() / (tasks.size() + 1));
        }
        List<Task> pending = tasks;
        while (!pending.isEmpty()) {
            List<Task> outOfTime = new ArrayList<>();
            for (int i = 0; i < pending.size(); i++) {
                Task task = pending.get(i);
                double share = secondsLeft() / (pending.size() - i);
                if (!attempts.canGoOn()) {
                    return;
                } else if (share > task.seconds()
                        && !attempts.attempt(
                                session, progress, task, share, options.memoryBytes(), options.threads())) {
                    outOfTime.add(task);
                } else {
                    explain(reasoner, task, session, secondsLeft() / (pending.size() - i + outOfTime.size()));
                    agenda.end(task);
                }
            }
            pending = outOfTime;
        }
    }

    /** The answer stands even if this fails. */
    private void explain(Reasoner reasoner, Task task, Session session, double seconds) {
        try {
            reasoner.complete(
                    task,
                    session.hasMetDeadlock(),
                    clock.watch(new Budget(seconds, options.memoryBytes(), options.threads())));
        } catch (RuntimeException | Error failure) {
            workerCode = workerCode.orGraver(Failures.report(failure, terminal, options.verbose()));
        }
    }

    /** The properties are checked even if this fails. */
    private void export(Session session, Path file, double seconds) {
        Budget budget = clock.watch(new Budget(seconds, options.memoryBytes(), options.threads()));
        // In case the run is ended before the files are there.
        workerCode = ExitCode.ONLY_BOUNDS;
        try {
            ModelFiles.write(session.build(budget), file, budget.share(1));
            workerCode = ExitCode.ANSWERED;
        } catch (InputException fault) {
            workerCode = Failures.report(fault, terminal, options.verbose());
        } catch (GaveUpException | OutOfMemoryError cutShort) {
            String reason =
                    cutShort instanceof GaveUpException ? cutShort.getMessage() : "the memory limit was reached";
            terminal.log("error: the model was not exported: " + reason);
        }
    }
}
