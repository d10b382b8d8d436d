package pass.cli;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import pass.api.Model;
import pass.api.Session;
import pass.api.Worker;
import pass.model.Budget;
import pass.model.Program;
import pass.refine.HeadStarts;
import pass.syntax.Instance;

/**
 * Checks the points of an experiment side by side, each with an equal share of the memory and of the time left. What
 * outgrows its memory runs again alone, and what runs out of time runs again if the others leave it more.
 */
final class Sweep {
    /** With less, even small points would have to run again. */
    private static final long LEAST_BYTES = 32L << 20;
    /** Where time cannot suffice for all points, some are finished rather than none. */
    private static final double LEAST_SECONDS = 0.1;

    private static final double PILOT_SHARE = 0.25;
    private static final int BAR_WIDTH = 24;

    private final Options options;
    private final Workload workload;
    private final Agenda agenda;
    private final Attempts attempts;
    private final Terminal terminal;
    private final Clock clock;
    private final Set<String> notes = ConcurrentHashMap.newKeySet();
    private final int points;
    private final AtomicInteger pointsDone = new AtomicInteger();
    private final double start;
    private Map<Integer, HeadStarts> headStarts = Map.of();

    Sweep(Options options, Workload workload, Agenda agenda, Attempts attempts, Terminal terminal, Clock clock) {
        this.options = options;
        this.workload = workload;
        this.agenda = agenda;
        this.attempts = attempts;
        this.terminal = terminal;
        this.clock = clock;
        points = (int) options.experiment().size();
        start = clock.seconds();
    }

    /** Each job has the tasks of one point. */
    void run(List<List<Task>> jobs) {
        double pilotSeconds = Math.min(Pilot.MOST_SECONDS, attempts.secondsLeft() * PILOT_SHARE);
        headStarts = Pilot.run(
                workload, options, clock.watch(new Budget(pilotSeconds, options.memoryBytes(), options.threads())));
        int workers = (int) Math.max(1, Math.min(options.threads(), options.memoryBytes() / LEAST_BYTES));
        List<List<Task>> pending = jobs;
        while (!pending.isEmpty() && attempts.canGoOn()) {
            Pass pass = new Pass(pending, Math.min(workers, pending.size()));
            pending = pass.run();
            workers = pass.wasCrowded ? 1 : workers;
        }
    }

    /** A progress bar. */
    String status() {
        int done = pointsDone.get();
        int filled = BAR_WIDTH * done / Math.max(1, points);
        double elapsed = clock.seconds() - start;
        double left = Math.min(elapsed / done * (points - done), attempts.secondsLeft());
        return "[" + "#".repeat(filled) + "-".repeat(BAR_WIDTH - filled) + "] " + done + "/" + points + " points, "
                + (long) elapsed + " s"
                + (done == 0 ? "" : ", about " + (long) Math.ceil(Math.max(0, left)) + " s left");
    }

    /** One try at each of some jobs, in their order. */
    private final class Pass {
        private final List<List<Task>> jobs;
        private final int workers;
        private final AtomicInteger next = new AtomicInteger();
        private final Queue<List<Task>> unfinished = new ConcurrentLinkedQueue<>();
        private volatile boolean wasCrowded;

        Pass(List<List<Task>> jobs, int workers) {
            this.jobs = jobs;
            this.workers = workers;
        }

        /** Returns what is left to do. */
        List<List<Task>> run() {
            List<CompletableFuture<Void>> running = new ArrayList<>();
            for (int worker = 0; worker < workers; worker++) {
                running.add(CompletableFuture.runAsync(this::work, Worker::launch));
            }
            try {
                CompletableFuture.allOf(running.toArray(CompletableFuture<?>[]::new))
                        .join();
            } catch (CompletionException failure) {
                attempts.fail(failure.getCause() == null ? failure : failure.getCause());
            }
            return unfinished.stream()
                    .sorted(Comparator.comparingLong(job -> job.get(0).point().place()))
                    .toList();
        }

        private void work() {
            for (int i = next.getAndIncrement(); i < jobs.size() && attempts.canGoOn(); i = next.getAndIncrement()) {
                List<Task> left = check(jobs.get(i), jobs.size() - i);
                if (left.isEmpty()) {
                    pointsDone.incrementAndGet();
                } else {
                    unfinished.add(left);
                }
            }
        }

        /** Returns the tasks that deserve another try. {@code jobsLeft} includes this one. */
        private List<Task> check(List<Task> tasks, int jobsLeft) {
            Point point = tasks.get(0).point();
            Progress progress = new Progress(terminal, options.verbose(), terminal::log, headStarts, notes);
            Session session;
            Program program;
            try {
                Model model = workload.model(point.texts());
                Instance instance = model.instance();
                for (Task task : tasks) {
                    task.load(instance);
                }
                program = instance.program();
                session = model.session(options.settings(), progress);
            } catch (RuntimeException | Error failure) {
                if (failure instanceof OutOfMemoryError && workers > 1) {
                    wasCrowded = true;
                    return tasks;
                }
                for (Task task : tasks) {
                    task.record(attempts.answerTo(failure), 0);
                    agenda.end(task);
                }
                return List.of();
            }
            double end = clock.seconds() + attempts.secondsLeft() * Math.min(1, (double) workers / jobsLeft);
            // The last points also get the cores that the others are about to leave.
            int threads = Math.max(1, options.threads() / Math.min(workers, jobsLeft));
            List<Task> left = new ArrayList<>();
            for (int i = 0; i < tasks.size() && attempts.canGoOn(); i++) {
                Task task = tasks.get(i);
                double share = Math.max(LEAST_SECONDS, (end - clock.seconds()) / (tasks.size() - i));
                double seconds = Math.min(share, attempts.secondsLeft());
                boolean isWorthTrying = seconds > task.seconds() || task.lackedMemory();
                boolean hadTime = !isWorthTrying
                        || attempts.attempt(session, progress, task, seconds, options.memoryBytes() / workers, threads);
                if (task.lackedMemory() && workers > 1) {
                    wasCrowded = true;
                    left.add(task);
                } else if (hadTime) {
                    task.add(new Reasons(program, Reasoner.infinity(task, program, options), null, null, null));
                    agenda.end(task);
                } else {
                    left.add(task);
                }
            }
            return left;
        }
    }
}
