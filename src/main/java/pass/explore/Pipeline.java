package pass.explore;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import pass.model.Budget;

/**
 * Shares one search among threads. Each thread commits the oldest batch if that is ready, and else expands a new one.
 * Only a commit numbers states, and commits happen in order, so the numbers are those of a search on one thread.
 */
final class Pipeline {
    /** Long enough to outweigh the hand-over, short enough for a batch to stay in the cache. */
    private static final long BATCH_NANOS = 200_000;
    /** A search that ends sooner is not worth a thread. */
    private static final long SOLO_NANOS = 20_000_000;

    private static final int BATCHES_PER_THREAD = 8;

    private enum Stage {
        EXPANDING,
        READY,
        COMMITTING
    }

    private static final class Job {
        final Batch batch;
        Stage stage = Stage.EXPANDING;
        StateTable known;

        Job(Batch batch, StateTable known) {
            this.batch = batch;
            this.known = known;
        }
    }

    private final StateTable table;
    private final int words;
    private final int threads;
    private final Budget budget;
    private final IntFunction<Expander> expanders;
    private final Predicate<Batch> commit;

    // Guarded by this.
    private final Deque<Job> pending = new ArrayDeque<>();
    private final Deque<Batch> spare = new ArrayDeque<>();
    private StateTable known;
    private int claimed;
    private int committed;
    private int batchStates = 1;
    private int idle;
    private boolean isOver;
    private @Nullable Throwable failure;

    /**
     * @param expanders gives the expander of a thread, by the thread's number
     * @param commit takes all expanded states of a batch and returns true, or returns false to end the search
     */
    Pipeline(
            StateTable table,
            int words,
            int threads,
            Budget budget,
            IntFunction<Expander> expanders,
            Predicate<Batch> commit) {
        this.table = table;
        this.words = words;
        this.threads = threads;
        this.budget = budget;
        this.expanders = expanders;
        this.commit = commit;
        this.known = table.snapshot();
    }

    /** Searches on from a state until none is left or a commit says so. Returns what a thread threw, if any did. */
    @Nullable
    Throwable run(int firstState) {
        claimed = firstState;
        committed = firstState;
        List<Thread> helpers = new ArrayList<>();
        work(0, threads > 1 ? SOLO_NANOS : Long.MAX_VALUE);
        for (int number = 1; number < threads && !isOver; number++) {
            int own = number;
            Thread helper = new Thread(() -> work(own, Long.MAX_VALUE), "explorer-" + number);
            helper.setDaemon(true);
            helper.start();
            helpers.add(helper);
        }
        work(0, Long.MAX_VALUE);
        for (Thread helper : helpers) {
            while (helper.isAlive()) {
                try {
                    helper.join();
                } catch (InterruptedException e) {
                    end(e);
                }
            }
        }
        return failure;
    }

    private void work(int thread, long nanos) {
        try {
            Expander expander = expanders.apply(thread);
            long start = System.nanoTime();
            for (Job job = next(); job != null; job = next()) {
                if (job.stage == Stage.COMMITTING) {
                    if (!commit.test(job.batch)) {
                        end(null);
                        return;
                    } else if (finishCommit(job)) {
                        continue;
                    }
                }
                long before = System.nanoTime();
                job.batch.expand(expander, job.known, budget);
                long after = System.nanoTime();
                finishExpansion(job, after - before);
                if (after - start > nanos) {
                    return;
                }
            }
        } catch (RuntimeException | Error | InterruptedException e) {
            end(e);
        }
    }

    private synchronized @Nullable Job next() throws InterruptedException {
        while (!isOver) {
            Job oldest = pending.peekFirst();
            if (oldest != null && oldest.stage == Stage.READY) {
                oldest.stage = Stage.COMMITTING;
                return wakingAnother(oldest);
            } else if (oldest == null ? claimed < known.size() : hasWorkToShare()) {
                Job job = new Job(spare.isEmpty() ? new Batch(words) : spare.pop(), known);
                int count = Math.min(batchStates, known.size() - claimed);
                job.batch.assign(claimed, claimed + count);
                claimed += count;
                pending.addLast(job);
                return wakingAnother(job);
            } else if (oldest == null) {
                end(null);
            } else {
                idle++;
                wait();
                idle--;
            }
        }
        return null;
    }

    private boolean hasWorkToShare() {
        return known.size() - claimed > batchStates / 4 && pending.size() < BATCHES_PER_THREAD * threads;
    }

    private Job wakingAnother(Job job) {
        if (idle > 0 && hasWorkToShare()) {
            notifyAll();
        }
        return job;
    }

    private synchronized void finishExpansion(Job job, long nanos) {
        job.stage = Stage.READY;
        long fitting = job.batch.expanded() * BATCH_NANOS / Math.max(1, nanos);
        batchStates = (int) Math.max(1, Math.min(Math.min(fitting, 2L * batchStates), Batch.MAX_STATES));
    }

    /** False if the batch has states left, which the caller must expand. */
    private synchronized boolean finishCommit(Job job) {
        known = table.snapshot();
        committed += job.batch.expanded();
        if (committed < job.batch.end()) {
            job.batch.assign(committed, job.batch.end());
            job.stage = Stage.EXPANDING;
            job.known = known;
            return false;
        }
        pending.removeFirst();
        spare.push(job.batch);
        return true;
    }

    private synchronized void end(@Nullable Throwable cause) {
        failure = failure == null ? cause : failure;
        isOver = true;
        notifyAll();
    }
}
