package pass.solve;

import org.jspecify.annotations.Nullable;

/**
 * Guesses one bound by value iteration. Each update is pushed outwards by a small share of its value, the slack, so
 * that values which have nearly settled pass the strict check of {@link Enclosure}. They then miss the true values by
 * about the slack times the expected number of steps.
 */
final class Sweeps {
    /** An absolute slack, for values that underflow. */
    static final double NEGLIGIBLE = 1e-306;

    private static final int BLOCK = 1024;
    private static final int FIRST_BATCH = Integer.getInteger("Q", 4);
    /** So many batches without progress mean that acceleration is doing harm. */
    private static final int PATIENCE = Integer.getInteger("P", 16);

    final double[] values;

    private final Arena arena;
    private final Objective objective;
    private final boolean isUpper;
    private final double[] earns;
    private final Meter meter;
    private final double relative;
    private final double absolute;
    private final boolean accelerates;
    private @Nullable Anderson anderson;
    private int batch = 1;
    private int sweeps;
    private int stalled;
    /** The least that a sweep has changed the values, in units of the slack. */
    private double leastChange = Double.POSITIVE_INFINITY;

    private double settled = 0.75;

    /** Works on {@code start} in place. The slack is {@code slack} times the sum of a value's size and {@code scale}. */
    Sweeps(Arena arena, Objective objective, boolean isUpper, double[] start, Slack slack, Meter meter) {
        this.arena = arena;
        this.objective = objective;
        this.isUpper = isUpper;
        this.earns = arena.earns(isUpper);
        this.values = start;
        this.meter = meter;
        relative = slack.relative();
        absolute = slack.absolute() + NEGLIGIBLE + 16 * arena.width * arena.underflow;
        accelerates = slack.accelerates();
    }

    /** How far to push an update, and whether the iteration may overshoot. */
    record Slack(double relative, double absolute, boolean accelerates) {}

    int sweeps() {
        return sweeps;
    }

    /** The logarithm of how much the changes have still to shrink. */
    double distance() {
        return Math.log(leastChange / settled);
    }

    /** Goes on until the values are a proved bound, or until the given number of sweeps in all. */
    boolean run(int limit) {
        while (sweeps < limit) {
            Anderson mixer = anderson;
            if (mixer != null) {
                mixer.begin(values);
            }
            double change = 0;
            for (int left = Math.min(batch, limit - sweeps); left > 0; left--) {
                change = sweep();
            }
            if (change <= settled) {
                if (Enclosure.proves(arena, objective, values, isUpper, meter)) {
                    return true;
                }
                settled /= 2;
            }
            stalled = change < leastChange ? 0 : stalled + 1;
            leastChange = change < leastChange ? change : leastChange;
            if (mixer == null) {
                if (accelerates && sweeps >= 2 * FIRST_BATCH) {
                    anderson = new Anderson(arena.nodes);
                    batch = FIRST_BATCH;
                }
            } else if (stalled == PATIENCE) {
                mixer.forget();
                stalled = 0;
                batch *= 2;
            } else {
                mixer.mix(values, absolute / relative, meter);
            }
        }
        return false;
    }

    /** Returns the greatest change, in units of the slack. */
    private double sweep() {
        sweeps++;
        double change = 0;
        for (int from = 0; from < arena.nodes; from += BLOCK) {
            int to = Math.min(arena.nodes, from + BLOCK);
            meter.tick(to - from + arena.firstEntry[arena.firstRow[to]] - arena.firstEntry[arena.firstRow[from]]);
            change = update(from, to, change);
        }
        return change;
    }

    private double update(int from, int to, double changeSoFar) {
        int[] firstRow = arena.firstRow;
        int[] firstEntry = arena.firstEntry;
        int[] target = arena.target;
        double[] probability = arena.probability;
        double[] x = values;
        double outwards = isUpper ? 1 : -1;
        double least = Math.max(objective.least, -Double.MAX_VALUE);
        double most = Math.min(objective.most, Double.MAX_VALUE);
        double change = changeSoFar;
        int row = firstRow[from];
        int entry = firstEntry[row];
        for (int node = from; node < to; node++) {
            double sign = arena.maximises[node] ? 1 : -1;
            double best = Double.NEGATIVE_INFINITY;
            int endRow = firstRow[node + 1];
            do {
                double sum = earns[row];
                for (int end = firstEntry[++row]; entry < end; entry++) {
                    sum += probability[entry] * x[target[entry]];
                }
                best = Math.max(best, sign * sum);
            } while (row < endRow);
            double slack = relative * Math.abs(best) + absolute;
            double value = sign * best + outwards * slack;
            value = value > least ? (value < most ? value : most) : least;
            double moved = Math.abs(value - x[node]);
            if (!(moved <= change * slack)) {
                change = moved < Double.POSITIVE_INFINITY ? moved / slack : Double.POSITIVE_INFINITY;
            }
            x[node] = value;
        }
        return change;
    }
}
