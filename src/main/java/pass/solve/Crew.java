package pass.solve;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Threads that help the calling one through loops. They start when they are first needed. */
final class Crew implements AutoCloseable {
    private final int helpers;
    private @Nullable ForkJoinPool pool;

    Crew(int threads) {
        helpers = threads - 1;
    }

    /** Runs the job on each number below {@code count}, in any order. */
    void forEach(int count, IntConsumer job) {
        AtomicInteger next = new AtomicInteger();
        Runnable worker = () -> {
            for (int i = next.getAndIncrement(); i < count; i = next.getAndIncrement()) {
                job.accept(i);
            }
        };
        List<ForkJoinTask<?>> tasks = new ArrayList<>();
        for (int i = 0; i < Math.min(helpers, count - 1); i++) {
            pool = pool != null ? pool : new ForkJoinPool(helpers);
            tasks.add(pool.submit(worker));
        }
        worker.run();
        tasks.forEach(ForkJoinTask::join);
    }

    @Override
    public void close() {
        if (pool != null) {
            pool.shutdown();
        }
    }
}
