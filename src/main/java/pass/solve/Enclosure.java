package pass.solve;

import java.util.Arrays;

/**
 * Proved bounds on the nodes of an arena, and the proofs that narrow them.
 *
 * <p>Let F be one step of the game. If F(u) &lt; u in each node where u is not the greatest possible value, then u is an
 * upper bound; likewise for lower bounds. For the optimistic bound that is induction. For the pessimistic one it needs
 * the leaver's best rows to end each run, and they do: in an end component that they kept a run in, the strict
 * inequality would fail at the best node. So no proof depends on end components having been found.
 */
final class Enclosure {
    final double[] lower;
    final double[] upper;

    private final Arena arena;
    private final Objective objective;

    Enclosure(Arena arena, Objective objective) {
        this.arena = arena;
        this.objective = objective;
        lower = new double[arena.nodes];
        upper = new double[arena.nodes];
        Arrays.fill(lower, objective.least);
        Arrays.fill(upper, objective.most);
    }

    /** The relative error of evaluating a row. */
    static double rowError(Arena arena) {
        return arena.error + Rounding.ofSum(arena.width + 2);
    }

    /** Whether the guess is a bound, by the rule above. */
    static boolean proves(Arena arena, Objective objective, double[] guess, boolean isUpper, Meter meter) {
        for (int node = 0; node < arena.nodes; node++) {
            double value = guess[node];
            boolean holds = isUpper
                    ? value >= objective.most || step(arena, node, guess, true, meter) <= value
                    : value <= objective.least || step(arena, node, guess, false, meter) >= value;
            if (!holds || !Double.isFinite(value)) {
                return false;
            }
        }
        return true;
    }

    /** Strictly beyond one step of the game from the values. */
    private static double step(Arena arena, int node, double[] values, boolean isUpper, Meter meter) {
        double[] earns = arena.earns(isUpper);
        double relative = rowError(arena);
        boolean maximises = arena.maximises[node];
        double best = maximises ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
        for (int row = arena.firstRow[node]; row < arena.firstRow[node + 1]; row++) {
            double sum = earns[row];
            double size = Math.abs(sum);
            double unweighted = 0;
            meter.tick(1 + arena.firstEntry[row + 1] - arena.firstEntry[row]);
            for (int entry = arena.firstEntry[row]; entry < arena.firstEntry[row + 1]; entry++) {
                double value = values[arena.target[entry]];
                sum += arena.probability[entry] * value;
                size += arena.probability[entry] * Math.abs(value);
                unweighted += Math.abs(value);
            }
            double error = size * relative + unweighted * arena.underflow;
            double bound = isUpper ? Rounding.above(sum, error) : Rounding.below(sum, error);
            best = maximises ? Math.max(best, bound) : Math.min(best, bound);
        }
        return best;
    }

    /** Takes in bounds that have been proved. */
    void narrow(double[] bounds, boolean isUpper) {
        for (int node = 0; node < arena.nodes; node++) {
            narrow(node, bounds[node], isUpper);
        }
    }

    private boolean narrow(int node, double bound, boolean isUpper) {
        double[] side = isUpper ? upper : lower;
        boolean narrower = isUpper ? bound < side[node] : bound > side[node];
        if (narrower) {
            side[node] = bound;
        }
        return narrower;
    }

    /** One sweep of interval iteration, which is slow but can stop anywhere. Tells whether it changed anything. */
    boolean sweep(Meter meter) {
        boolean changed = false;
        for (int node = 0; node < arena.nodes; node++) {
            changed |= narrow(node, step(arena, node, lower, false, meter), false);
            changed |= narrow(node, step(arena, node, upper, true, meter), true);
        }
        return changed;
    }

    /** The greatest relative width; infinite while a bound is. */
    double width() {
        return width(lower, upper, arena.nodes, objective.signed);
    }

    /**
     * Values of both signs can cancel, so they are measured against the largest of them. Widths near the end of the
     * doubles do not count.
     */
    static double width(double[] lower, double[] upper, int count, boolean signed) {
        double scale = Sweeper.TINY;
        for (int at = 0; signed && at < count; at++) {
            scale = Math.max(scale, Math.abs(lower[at]));
        }
        double widest = 0;
        for (int at = 0; at < count; at++) {
            double width = (upper[at] - lower[at]) / Math.max(scale, Math.abs(upper[at]));
            if (!(width <= widest)) {
                widest = Double.isNaN(width) ? Double.POSITIVE_INFINITY : width;
            }
        }
        return widest;
    }
}
