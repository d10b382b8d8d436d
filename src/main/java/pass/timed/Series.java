package pass.timed;

import static pass.timed.Uniformised.ULP;

import pass.model.Bounds;
import pass.model.Budget;
import pass.model.Tolerance;

/**
 * Sums w(k) P^k v for a non-negative v. Nothing is subtracted, so the rounding error is relative and known in advance.
 *
 * <p>The terms not yet summed are enclosed from the last vector u. All later vectors lie below the greatest entry of
 * u, and above the least if P loses nothing. And if a u <= P u <= b u, then a^j u <= P^j u <= b^j u (Collatz and
 * Wielandt), which lets a chain that has mixed be extrapolated.
 */
final class Series {
    /** The bounds are worked out after at least so many steps, and then less and less often. */
    private static final int STEPS_BETWEEN_LOOKS = 8;

    private static final int COST_BETWEEN_POLLS = 1 << 20;

    private final Uniformised matrix;
    private final Weighting weighting;
    private final Poisson jumps;
    private final int[] wanted;
    private final double[] sums;
    private final double inputError;
    private final double size;
    private final double unit;
    private final double unitError;
    private double[] vector;
    private double[] next;
    private long steps;
    private Rest rest;

    /**
     * What the terms from the current one on add to a row.
     *
     * @param flat in any row
     * @param factor times the row's entry
     * @param isSettled whether further steps would only add rounding errors
     */
    private record Rest(Bounds flat, Bounds factor, boolean isSettled) {
        double lower(double entry) {
            return Math.max(flat.lower(), factor.lower() * entry);
        }

        double upper(double entry) {
            return factor.upper() < Double.POSITIVE_INFINITY
                    ? Math.min(flat.upper(), factor.upper() * entry)
                    : flat.upper();
        }
    }

    /** Takes over {@code start}, whose entries have the given relative error. {@code wanted} lists rows. */
    Series(Uniformised matrix, Weighting weighting, double[] start, double inputError, int[] wanted) {
        this.matrix = matrix;
        this.weighting = weighting;
        this.inputError = inputError;
        this.wanted = wanted;
        jumps = new Poisson(matrix.jumps);
        sums = new double[wanted.length];
        Bounds time = Bounds.of(matrix.time);
        unit = weighting == Weighting.FINAL ? 1 : time.lower() / matrix.jumps;
        unitError = time.width() / time.lower() + ULP;
        vector = start;
        next = matrix.newVector();
        matrix.step(vector, next);
        size = Math.max(1, range().upper());
        rest = rest();
    }

    /** Steps until the tolerance is met, a sum exceeds {@code useless}, or the steps or the budget run out. */
    void run(Tolerance tolerance, double useless, double maxSteps, Budget budget) {
        while (!isDone(tolerance, useless) && steps < maxSteps && !budget.isSpent()) {
            long look = steps + STEPS_BETWEEN_LOOKS + steps / 32;
            long cost = 0;
            while (steps < look && (cost < COST_BETWEEN_POLLS || !budget.isSpent())) {
                cost = (cost < COST_BETWEEN_POLLS ? cost : 0) + matrix.cost();
                advance();
            }
            rest = rest();
        }
    }

    /** Encloses the whole sum for one of the wanted rows, by its place among them. */
    Bounds bounds(int index) {
        double entry = vector[wanted[index]];
        double error = 1.01 * Math.expm1((steps + 4) * (matrix.error + ULP) + inputError + unitError + jumps.error());
        // Each step's underflow is passed on by the later ones, which do not let it grow.
        double underflow = Double.MIN_NORMAL * size * jumps.last() * jumps.last() * Math.max(1, unit);
        double lower = (sums[index] + rest.lower(entry)) * unit * (1 - error) - underflow;
        double upper = (sums[index] + rest.upper(entry)) * unit * (1 + error) + underflow;
        return upper < Double.POSITIVE_INFINITY && error < 0.01
                ? new Bounds(Math.max(0, lower), upper)
                : new Bounds(0, Double.POSITIVE_INFINITY);
    }

    private void advance() {
        double weight = weighting.weight(jumps, steps++);
        for (int index = 0; weight > 0 && index < sums.length; index++) {
            sums[index] += weight * vector[wanted[index]];
        }
        double[] spare = vector;
        vector = next;
        next = spare;
        matrix.step(vector, next);
    }

    private boolean isDone(Tolerance tolerance, double useless) {
        boolean isMet = true;
        for (int index = 0; index < sums.length; index++) {
            double entry = vector[wanted[index]];
            double lower = (sums[index] + rest.lower(entry)) * unit;
            double width = (rest.upper(entry) - rest.lower(entry)) * unit;
            if (lower > useless) {
                return true;
            }
            isMet &= width <= Math.max(Double.MIN_NORMAL + tolerance.absolute(), lower * (ULP + tolerance.relative()));
        }
        return isMet || rest.isSettled || steps > jumps.last();
    }

    private Bounds range() {
        double least = Double.POSITIVE_INFINITY;
        double most = 0;
        for (int row = 0; row < matrix.states.length; row++) {
            least = vector[row] < least ? vector[row] : least;
            most = vector[row] <= most ? most : vector[row];
        }
        return new Bounds(least, most);
    }

    private Rest rest() {
        Bounds range = range();
        double weight = weighting.rest(jumps, steps);
        Bounds flat = new Bounds(matrix.leaks() ? 0 : weight * range.lower(), weight * range.upper());
        if (steps >= jumps.mean) {
            return new Rest(flat, new Bounds(0, Double.POSITIVE_INFINITY), false);
        }
        double least = Double.POSITIVE_INFINITY;
        double most = 0;
        for (int row = 0; row < matrix.states.length; row++) {
            // What is left out here counts as underflow.
            if (vector[row] > 0x1p-1040 || next[row] > 0x1p-1040) {
                double ratio = next[row] / vector[row];
                least = ratio < least ? ratio : least;
                most = ratio > most ? ratio : most;
            }
        }
        double error = matrix.error + 4 * ULP;
        double slowest = Math.min(least, most) * (1 - error);
        double fastest = Math.max(0.5, most * (1 + error));
        Bounds factor = new Bounds(
                weighting
                        .geometricRest(jumps, steps, slowest == 1 ? 1 - ULP : slowest)
                        .lower(),
                weighting
                        .geometricRest(jumps, steps, fastest == 1 ? 1 + ULP : fastest)
                        .upper());
        boolean isSettled =
                most > 0.5 && most - least <= 8 * ULP && Poisson.atMost(jumps.mean * most, steps) < ULP * ULP;
        return new Rest(flat, factor, isSettled);
    }
}
