package pass.simulate;

/**
 * What independent runs were worth, in constant memory. A run that was not decided is worth an interval, and counts
 * against whichever claim is made. For one thread.
 */
public final class Tally {
    final Moments low = new Moments();
    final Moments high = new Moments();
    private long undecided;

    /** Adds a run that satisfies a path formula, violates it, or leaves it open. */
    public void add(Truth verdict) {
        add(verdict == Truth.TRUE ? 1 : 0, verdict == Truth.FALSE ? 0 : 1);
    }

    /** Adds a run whose worth lies between two values, which may be infinite. */
    public void add(double least, double most) {
        low.add(least);
        high.add(most);
        undecided += least < most ? 1 : 0;
    }

    public void add(Tally other) {
        low.add(other.low);
        high.add(other.high);
        undecided += other.undecided;
    }

    public long runs() {
        return low.count();
    }

    public long undecided() {
        return undecided;
    }

    /** The mean, with undecided runs at the middle of their intervals. Not finite if there is no such thing. */
    public double mean() {
        return low.mean() / 2 + high.mean() / 2;
    }

    /** The part of an interval's width that is due to undecided runs, and that more runs will not take away. */
    double gap() {
        return undecided == 0 ? 0 : high.mean() - low.mean();
    }
}
