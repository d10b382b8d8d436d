package pass.solve;

/**
 * Anderson acceleration: replaces an iterate by the mix of the last few whose changes cancel best. The mix is fitted
 * on a sample of the nodes, each relative to its size. It is only a guess, and may be a bad one.
 */
final class Anderson {
    private static final int SAMPLES = 512;
    private static final int FEWEST_SAMPLES = 64;
    private static final int DEPTH = 10;
    private static final int HUGE = 1 << 21;
    /** Keeps the fit from amplifying noise. */
    private static final double RIDGE = 1e-10;

    private final int nodes;
    private final int[] sample;
    private final double[] before;
    private final double[][] results;
    private final double[][] changes;
    private int count;

    Anderson(int nodes) {
        this.nodes = nodes;
        sample = new int[Math.min(nodes, Math.max(FEWEST_SAMPLES, Math.min(SAMPLES, nodes / 16)))];
        for (int at = 0; at < sample.length; at++) {
            // One node from each stretch, at an irregular place, so that periodic structure is not missed.
            int start = (int) ((long) at * nodes / sample.length);
            int end = (int) ((at + 1L) * nodes / sample.length);
            sample[at] = start + ((at * 0x9E3779B1) >>> 8) % (end - start);
        }
        before = new double[sample.length];
        int depth = Math.min(nodes + 1, nodes > HUGE ? DEPTH / 2 : DEPTH);
        results = new double[depth][];
        changes = new double[depth][sample.length];
    }

    void forget() {
        count = 0;
    }

    /** Notes the values before a step. */
    void begin(double[] values) {
        for (int at = 0; at < sample.length; at++) {
            before[at] = values[sample[at]];
        }
    }

    /** Takes the values after the step, and improves them in place. Sizes below {@code scale} count as that, so that noise in tiny values does not rule the fit. */
    void mix(double[] values, double scale, Meter meter) {
        int newest = count++ % results.length;
        if (results[newest] == null) {
            results[newest] = new double[nodes];
        }
        System.arraycopy(values, 0, results[newest], 0, nodes);
        for (int at = 0; at < sample.length; at++) {
            changes[newest][at] = values[sample[at]] - before[at];
        }
        int older = Math.min(count, results.length) - 1;
        double[] shares = fit(values, scale, newest, older);
        for (int age = 0; age < older; age++) {
            meter.tick(nodes);
            if (shares[age] != 0) {
                add(values, shares[age], results[slot(age)], results[newest]);
            }
        }
    }

    private int slot(int age) {
        return (count - 2 - age) % results.length;
    }

    private static void add(double[] values, double share, double[] old, double[] newest) {
        for (int node = 0; node < values.length; node++) {
            values[node] += share * (old[node] - newest[node]);
        }
    }

    /** Least squares by Gram-Schmidt, newest column first; a column that adds nothing new gets no share. */
    private double[] fit(double[] values, double scale, int newest, int older) {
        double[] goal = new double[sample.length];
        double[][] columns = new double[older][sample.length];
        for (int at = 0; at < sample.length; at++) {
            double weight = 1 / (Math.abs(values[sample[at]]) + Math.abs(before[at]) + scale);
            goal[at] = weight * changes[newest][at];
            for (int age = 0; age < older; age++) {
                columns[age][at] = goal[at] - weight * changes[slot(age)][at];
            }
        }
        double[][] triangle = new double[older][older];
        double[] norms = new double[older];
        double[] shares = new double[older];
        for (int age = 0; age < older; age++) {
            double original = dot(columns[age], columns[age]);
            for (int newer = 0; newer < age; newer++) {
                triangle[newer][age] = removeFrom(columns[age], columns[newer], norms[newer]);
            }
            double left = dot(columns[age], columns[age]);
            norms[age] = left > RIDGE * original ? left : 0;
            shares[age] = removeFrom(goal, columns[age], norms[age]);
        }
        for (int age = older - 1; age >= 0; age--) {
            for (int later = age + 1; later < older; later++) {
                shares[age] -= triangle[age][later] * shares[later];
            }
        }
        return shares;
    }

    /** Subtracts the vector's projection on the direction, whose squared length is given, and returns its factor. */
    private static double removeFrom(double[] vector, double[] direction, double norm) {
        if (norm == 0) {
            return 0;
        }
        double factor = dot(vector, direction) / norm;
        for (int at = 0; at < vector.length; at++) {
            vector[at] -= factor * direction[at];
        }
        return factor;
    }

    private static double dot(double[] left, double[] right) {
        double sum = 0;
        for (int at = 0; at < left.length; at++) {
            sum += left[at] * right[at];
        }
        return sum;
    }
}
