package pass.simulate;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import pass.model.Budget;
import pass.model.FaultException;

/**
 * Makes the runs of a trial on all threads. They are cut into blocks, which are summed up in order, so neither rounding
 * nor the fault that is reported depends on the threads.
 */
final class Crew implements Looks.Runs {
    private static final int MOST_BLOCKS = 256;
    /** Only reserved: the interpreter uses it for deep expressions. */
    private static final long STACK_BYTES = 1L << 28;

    private final Machine machine;
    private final Trial trial;
    private final long[] start;
    private final long seed;
    private final Budget budget;
    private final @Nullable Walker[] walkers;
    private long steps;

    private record Block(Tally tally, long steps) {}

    Crew(Machine machine, Trial trial, long[] start, long seed, Budget budget) {
        this.machine = machine;
        this.trial = trial;
        this.start = start;
        this.seed = seed;
        this.budget = budget;
        walkers = new Walker[Math.min(MOST_BLOCKS, budget.threads())];
    }

    /** Of the runs that were tallied, without those of nested operators. */
    long steps() {
        return steps;
    }

    @Override
    public void extend(Tally tally, long runs) {
        long first = tally.runs();
        long size = (runs - first - 1) / MOST_BLOCKS + 1;
        List<CompletableFuture<Block>> blocks = new ArrayList<>();
        for (long run = first; run < runs; run += size) {
            blocks.add(new CompletableFuture<>());
        }
        AtomicInteger next = new AtomicInteger();
        IntConsumer work = thread -> {
            for (int i = next.getAndIncrement(); i < blocks.size(); i = next.getAndIncrement()) {
                try {
                    blocks.get(i).complete(block(thread, first + i * size, Math.min(runs, first + (i + 1) * size)));
                } catch (RuntimeException | Error failure) {
                    next.set(blocks.size());
                    blocks.get(i).completeExceptionally(failure);
                }
            }
        };
        onAllThreads(work);
        Tally added = new Tally();
        long addedSteps = 0;
        for (CompletableFuture<Block> future : blocks) {
            Block block = resultOf(future);
            added.add(block.tally);
            addedSteps += block.steps;
        }
        tally.add(added);
        steps += addedSteps;
    }

    private void onAllThreads(IntConsumer work) {
        List<CompletableFuture<Void>> helpers = new ArrayList<>();
        for (int i = 1; i < walkers.length; i++) {
            int thread = i;
            helpers.add(CompletableFuture.runAsync(() -> work.accept(thread), Crew::startThread));
        }
        work.accept(0);
        helpers.forEach(CompletableFuture::join);
    }

    private static void startThread(Runnable task) {
        Thread thread = new Thread(null, task, "pass-simulate", STACK_BYTES);
        thread.setDaemon(true);
        thread.start();
    }

    private static Block resultOf(CompletableFuture<Block> future) {
        try {
            return future.join();
        } catch (CompletionException wrapped) {
            if (wrapped.getCause() instanceof Error error) {
                throw error;
            }
            throw wrapped.getCause() instanceof RuntimeException failure ? failure : wrapped;
        }
    }

    private Block block(int thread, long from, long to) {
        // Made by the thread that uses it, so that no two share a cache line.
        Walker walker = walkers[thread] == null ? new Walker(machine, budget) : walkers[thread];
        walkers[thread] = walker;
        Tally tally = new Tally();
        long blockSteps = 0;
        for (long run = from; run < to; run++) {
            try {
                run(walker, run, tally);
            } catch (FaultException fault) {
                long faulty = run;
                throw walker.diagnose(start, () -> run(walker, faulty, new Tally()));
            }
            blockSteps += walker.steps();
        }
        return new Block(tally, blockSteps);
    }

    private void run(Walker walker, long run, Tally tally) {
        walker.start(start, seed, run);
        trial.run(walker, tally);
    }
}
