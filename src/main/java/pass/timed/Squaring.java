package pass.timed;

import static pass.timed.Uniformised.ULP;

import java.math.BigInteger;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import pass.game.Edge;
import pass.game.SparseGame;
import pass.model.Bounds;
import pass.model.Budget;
import pass.model.GaveUpException;
import pass.model.Rational;
import pass.model.Real;

/**
 * For a small stiff chain: the transition matrix of the time of one jump, squared until it spans the whole time. Each
 * squaring doubles the relative error, so an entry is the sum of two doubles. Nothing is subtracted.
 */
final class Squaring {
    private static final int MAX_STATES = 1200;
    /** The chance of more jumps in the time of one is below the least normal double. */
    private static final int TERMS = 172;
    /** Bounds the relative error of one multiplication and addition of non-negative pairs. */
    private static final double PAIR_ERROR = 0x1p-100;
    /** One of those takes about as long as so many entries of a step. */
    private static final int PAIR_COST = 2;

    private final Uniformised chain;
    private final Budget budget;
    private final int size;
    private final int squarings;
    private final Rational unit;
    private double entryError = PAIR_ERROR;

    /** A square matrix whose entries are {@code high + low}. */
    private final class Matrix {
        final double[][] high = new double[size][size];
        final double[][] low = new double[size][size];

        void set(int row, int column, Rational value) {
            high[row][column] = value.roundDown();
            low[row][column] =
                    value.subtract(Rational.exactly(high[row][column])).roundDown();
        }

        /** Adds the product of two matrices; quick if the left one is sparse. */
        Matrix add(Matrix left, Matrix right) {
            for (int row = 0; row < size; row++) {
                budget.check();
                for (int via = 0; via < size; via++) {
                    if (left.high[row][via] > 0) {
                        add(
                                high[row],
                                low[row],
                                left.high[row][via],
                                left.low[row][via],
                                right.high[via],
                                right.low[via]);
                    }
                }
            }
            return this;
        }

        private static void add(double[] high, double[] low, double a, double aLow, double[] b, double[] bLow) {
            for (int at = 0; at < high.length; at++) {
                double product = a * b[at];
                double sum = high[at] + product;
                double taken = sum - high[at];
                double lost = (high[at] - (sum - taken)) + (product - taken);
                double small = lost + low[at] + (Math.fma(a, b[at], -product) + (a * bLow[at] + aLow * b[at]));
                high[at] = sum + small;
                low[at] = small - (high[at] - sum);
            }
        }

        /** Adds this matrix times a vector, in plain doubles. */
        double[] apply(double[] vector, double[] base) {
            double[] result = base.clone();
            for (int row = 0; row < size; row++) {
                for (int column = 0; column < size; column++) {
                    result[row] += high[row][column] * vector[column];
                }
            }
            return result;
        }
    }

    Squaring(Uniformised chain, Budget budget) {
        this.chain = chain;
        this.budget = budget;
        size = chain.states.length;
        squarings = Math.getExponent(chain.jumps) + 1;
        unit = Rational.of(BigInteger.ONE, BigInteger.ONE.shiftLeft(squarings));
    }

    /** The number of steps of the chain that take as long as this method; infinite if it is out of reach. */
    double costInSteps() {
        return size > MAX_STATES
                ? Double.POSITIVE_INFINITY
                : 2000 + PAIR_COST * (double) size * (TERMS + (double) squarings * size * size / chain.cost());
    }

    /** By row, what {@link Series} sums; null if the budget runs out. */
    Bounds @Nullable [] solve(Weighting weighting, double[] start, double inputError) {
        try {
            return square(weighting, start, inputError);
        } catch (GaveUpException spent) {
            return null;
        }
    }

    private Bounds[] square(Weighting weighting, double[] start, double inputError) {
        Matrix jump = jump();
        Matrix power = exponential(jump);
        double[] values = weighting == Weighting.FINAL ? start : integral(jump, start);
        for (int done = 0; done < squarings; done++) {
            values = weighting == Weighting.FINAL ? values : power.apply(values, values);
            power = new Matrix().add(power, power);
        }
        values = weighting == Weighting.FINAL ? power.apply(start, new double[size]) : values;
        Bounds scale = Bounds.of(weighting == Weighting.FINAL ? Real.ONE : chain.time.multiply(Real.of(unit)));
        double jumps = Math.scalb(1.0, squarings);
        double error = 4 * jumps * (TERMS + 2) * (entryError + (size + 2) * PAIR_ERROR)
                + (squarings + TERMS) * (entryError + (size + 32) * ULP)
                + 2 * inputError;
        double most = 1;
        for (double entry : start) {
            most = Math.max(most, entry);
        }
        double underflow = Double.MIN_NORMAL * most * jumps * jumps * Math.max(1, scale.upper());
        Bounds[] bounds = new Bounds[size];
        for (int row = 0; row < size; row++) {
            double upper = values[row] * scale.upper() * (1 + error) + underflow;
            bounds[row] = error < 0.01 && upper < Double.POSITIVE_INFINITY
                    ? new Bounds(Math.max(0, values[row] * scale.lower() * (1 - error) - underflow), upper)
                    : new Bounds(0, Double.POSITIVE_INFINITY);
        }
        return bounds;
    }

    /** The chain uniformised to 2^squarings jumps, from its exact rates. */
    private Matrix jump() {
        SparseGame game = chain.game;
        Real scale = chain.time.multiply(Real.of(unit));
        Matrix jump = new Matrix();
        for (int row = 0; row < size; row++) {
            Real[] entries = new Real[size];
            entries[row] = Real.ONE;
            int state = chain.states[row];
            for (long at = game.firstEdge(state); at < game.endEdge(state); at++) {
                int target = Edge.target(game.edge(at));
                if (target != Edge.REWARD && target != state) {
                    Real entry = Objects.requireNonNull(game.weights().value(Edge.weight(game.edge(at))))
                            .multiply(scale);
                    entries[row] = entries[row].add(entry.negate());
                    int column = chain.row(target);
                    if (column >= 0) {
                        entries[column] = entries[column] == null ? entry : entries[column].add(entry);
                    }
                }
            }
            for (int column = 0; column < size; column++) {
                Real entry = entries[column];
                if (entry != null) {
                    jump.set(row, column, entry.lower());
                    double width = entry.upper()
                            .subtract(entry.lower())
                            .divide(entry.lower())
                            .roundUp();
                    entryError = Math.max(entryError, width + PAIR_ERROR);
                }
            }
        }
        return jump;
    }

    /** The sum of jump^k / (e k!), by Horner's rule. */
    private Matrix exponential(Matrix jump) {
        Rational[] coefficients = new Rational[TERMS];
        BigInteger share = BigInteger.ONE;
        BigInteger total = BigInteger.ZERO;
        for (int k = TERMS - 1; k >= 0; k--) {
            coefficients[k] = Rational.of(share);
            total = total.add(share);
            share = share.multiply(BigInteger.valueOf(k));
        }
        Matrix sum = new Matrix();
        for (int k = TERMS - 1; k >= 0; k--) {
            Matrix term = new Matrix();
            term.set(0, 0, coefficients[k].divide(Rational.of(total)));
            for (int row = 1; row < size; row++) {
                term.high[row][row] = term.high[0][0];
                term.low[row][row] = term.low[0][0];
            }
            sum = term.add(jump, sum);
        }
        return sum;
    }

    /** Over the time of one jump. Its error is not magnified, so doubles do. */
    private double[] integral(Matrix jump, double[] start) {
        Poisson jumps = new Poisson(1);
        double[] sum = new double[size];
        for (int k = TERMS - 1; k >= 0; k--) {
            double[] term = new double[size];
            for (int row = 0; row < size; row++) {
                term[row] = jumps.tail(k + 1) * start[row];
            }
            sum = jump.apply(sum, term);
        }
        return sum;
    }
}
