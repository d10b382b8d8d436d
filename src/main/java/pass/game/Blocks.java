package pass.game;

import java.util.stream.IntStream;
import pass.model.GaveUpException;

/** The numbers below {@code size}, cut into {@code count} ranges that up to {@code threads} threads work on. */
public record Blocks(int size, int count, int threads) {
    /** Work on one range. */
    @FunctionalInterface
    public interface Job {
        void run(int block, int first, int end);
    }

    /** The length of an array that is about to be made; gives up if none is so long. */
    public static int arraySize(long length) {
        if (length > Integer.MAX_VALUE - 8) {
            throw new GaveUpException("the model has too many transitions for this operator");
        }
        return (int) length;
    }

    public int first(int block) {
        return (int) Math.min(size, (long) block * length());
    }

    /** The block that a number is in. */
    public int of(int number) {
        return number / length();
    }

    private int length() {
        return (size - 1) / count + 1;
    }

    public void forEach(Job job) {
        int workers = Math.min(count, threads);
        if (workers == 1) {
            work(job, 0, 1);
        } else {
            IntStream.range(0, workers).parallel().forEach(worker -> work(job, worker, workers));
        }
    }

    private void work(Job job, int worker, int workers) {
        for (int block = worker; block < count; block += workers) {
            job.run(block, first(block), first(block + 1));
        }
    }
}
