package pass.timed;

/**
 * The Poisson distribution of the number N of jumps. Each result is within {@link #error} of the truth, relatively,
 * but for less than the least normal double. The table is made when first read: a chain may mix long before.
 */
final class Poisson {
    /** By the bounds of Chernoff and Bernstein, less than exp(-722) lies beyond the table on either side. */
    private static final double DEVIATIONS = 38;

    private static final double SKEW = 500;

    final double mean;
    private final double first;
    private double[] masses = new double[0];
    private double[] tails = masses;
    private double[] excesses = masses;

    Poisson(double mean) {
        this.mean = mean;
        first = Math.max(0, Math.floor(mean - DEVIATIONS * Math.sqrt(mean)));
    }

    /** No more than so many jumps have any weight. */
    double last() {
        return Math.ceil(mean + DEVIATIONS * Math.sqrt(mean) + SKEW);
    }

    /** Of the results so far. */
    double error() {
        return (4 + 4.0 * masses.length) * Uniformised.ULP;
    }

    /** Pr[N = k]. */
    double mass(long k) {
        return k < first ? 0 : tabulated().read(masses, k);
    }

    /** Pr[N >= k]. */
    double tail(long k) {
        return k <= first ? 1 : tabulated().read(tails, k);
    }

    /** The mean of max(0, N - k). */
    double excess(long k) {
        return k <= first ? mean - k : tabulated().read(excesses, k);
    }

    /** At least Pr[N <= k] for a Poisson variable of the given mean, even if that is off by a few roundings. */
    static double atMost(double mean, long k) {
        double distance = mean * (1 - 0x1p-40) - k;
        return distance > 0 ? Math.min(1, 2 * Math.exp(-distance / 2 * (distance / mean)) + Double.MIN_NORMAL) : 1;
    }

    private double read(double[] table, long k) {
        return k - first < table.length ? table[(int) (k - first)] : 0;
    }

    private Poisson tabulated() {
        if (masses.length == 0) {
            tabulate((int) (last() - first) + 1);
        }
        return this;
    }

    /** Outwards from the mode, and then sums from the right: nothing is subtracted. */
    private void tabulate(int size) {
        double[] table = new double[size];
        tails = new double[size + 1];
        excesses = new double[size + 1];
        int mode = (int) (Math.floor(mean) - first);
        table[mode] = 1;
        double total = 1;
        for (int at = mode + 1; at < size; at++) {
            table[at] = table[at - 1] * (mean / (first + at));
            total += table[at];
        }
        for (int at = mode - 1; at >= 0; at--) {
            table[at] = table[at + 1] * ((first + at + 1) / mean);
            total += table[at];
        }
        for (int at = size - 1; at >= 0; at--) {
            table[at] /= total;
            tails[at] = tails[at + 1] + table[at];
            excesses[at] = excesses[at + 1] + tails[at + 1];
        }
        masses = table;
    }
}
