package pass.api;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;

/** A thread whose stack has room for deep expressions. A call that is made on one needs no further thread. */
public final class Worker extends Thread {
    /** Only reserved: deep expressions use it, and nothing else does. */
    private static final long STACK_BYTES = 1L << 30;

    private Worker(Runnable work) {
        super(null, work, "pass", STACK_BYTES);
        setDaemon(true);
    }

    public static Thread launch(Runnable work) {
        Thread worker = new Worker(work);
        worker.start();
        return worker;
    }

    /** Does the work on a worker, and waits for it. */
    public static <T> T call(Supplier<T> work) {
        return call(work, () -> {});
    }

    /** An interruption of the caller runs {@code cancel}, and is still pending when the work has ended. */
    static <T> T call(Supplier<T> work, Runnable cancel) {
        if (Thread.currentThread() instanceof Worker) {
            return work.get();
        }
        FutureTask<T> task = new FutureTask<>(work::get);
        launch(task);
        boolean isInterrupted = false;
        try {
            while (true) {
                try {
                    return task.get();
                } catch (InterruptedException interruption) {
                    isInterrupted = true;
                    cancel.run();
                }
            }
        } catch (ExecutionException failure) {
            if (failure.getCause() instanceof Error error) {
                throw error;
            }
            throw failure.getCause() instanceof RuntimeException fault ? fault : new IllegalStateException(failure);
        } finally {
            if (isInterrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
