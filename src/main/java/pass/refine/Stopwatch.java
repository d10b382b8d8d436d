package pass.refine;

/** Measures one phase after another. */
public final class Stopwatch {
    private long start = System.nanoTime();

    /** The seconds since the last lap. */
    public double lap() {
        long before = start;
        start = System.nanoTime();
        return (start - before) / 1e9;
    }
}
