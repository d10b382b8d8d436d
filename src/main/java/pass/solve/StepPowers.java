package pass.solve;

import java.util.Arrays;
import java.util.Objects;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;
import org.apache.commons.numbers.core.DD;
import pass.game.Edge;
import pass.game.SparseGame;
import pass.model.Rational;
import pass.model.Real;
import pass.solve.Horizon.Phase;

/**
 * Takes a small chain through very many steps by squaring its matrix. Each step still adds its rounding error, so the
 * numbers are pairs of doubles. Nothing is negative, and 0 only ever stands for itself.
 */
final class StepPowers {
    private static final int MOST_STATES = 200;
    /** How many edges a sweep gets through in the time of one product here. */
    private static final double PRODUCT_COST = 8;
    /** Well above the relative error of one operation. */
    private static final double ROUNDOFF = 0x1p-100;
    /** What smaller positive numbers are raised to, so that no product loses digits. */
    private static final double LEAST = 0x1p-450;

    private final Horizon horizon;
    private final SparseGame game;
    private final Meter meter;
    /** The states, then one that always holds 0 and one that always holds 1. */
    private final int size;

    private StepPowers(Horizon horizon, Meter meter) {
        this.horizon = horizon;
        this.game = horizon.game();
        this.meter = meter;
        size = game.states() + 2;
    }

    /** Whether this is possible and quicker than sweeps. No run may have to move on from a state without edges. */
    static boolean suits(Horizon horizon) {
        SparseGame game = horizon.game();
        double steps = horizon.steps();
        if (game.states() > MOST_STATES
                || horizon.range().lower() < 0
                || steps >= Horizon.ENDLESS
                || steps * game.edges() < Math.max(1e6, PRODUCT_COST * Math.pow(game.states(), 3) * Math.log(steps))) {
            return false;
        }
        for (int state = 0; state < game.states(); state++) {
            for (long at = game.firstEdge(state); at < game.endEdge(state); at++) {
                Real weight = game.weights().value(Edge.weight(game.edge(at)));
                if (weight == null
                        || !weight.isExact()
                        || Edge.endsRow(game.edge(at)) != (at + 1 == game.endEdge(state))) {
                    return false;
                }
            }
        }
        return true;
    }

    /**
     * As {@link StepSolver#solve}, or as {@link StepSolver#classify}.
     *
     * @param greatest at least 1, and at least any value
     */
    static Values solve(Horizon horizon, Values last, double greatest, boolean classifies, Meter meter) {
        StepPowers powers = new StepPowers(horizon, meter);
        DoubleUnaryOperator fallsShort = value -> value < 1 ? 1 : 0;
        DD[][] vectors = {
            powers.vector(last::lower, value -> value),
            powers.vector(last::upper, value -> value),
            powers.vector(last::lower, fallsShort),
            powers.vector(last::upper, fallsShort)
        };
        for (Phase phase : horizon.phases()) {
            powers.advance(phase, vectors);
        }
        double operations = 4.0 * (horizon.steps() + 1) * (powers.size + powers.game.edges());
        double relative = operations * ROUNDOFF + 2 * Rounding.ULP;
        double absolute = operations * LEAST * greatest;
        Values values = new Values(horizon.wanted(), horizon.range());
        for (int state = 0; state < horizon.wanted(); state++) {
            double lower = vectors[0][state].hi();
            double upper = vectors[1][state].hi();
            if (horizon.isProbability() && vectors[2][state].isZero()) {
                values.set(state, 1, 1);
            } else if (classifies) {
                values.set(state, lower > 0 ? 0.5 : 0, upper == 0 ? 0 : vectors[3][state].isZero() ? 1 : 0.5);
            } else {
                double most = upper == 0 ? 0 : Rounding.above(upper, relative * upper + absolute);
                values.set(
                        state,
                        Math.max(0, Rounding.below(lower, relative * lower + absolute)),
                        Math.min(horizon.range().upper(), most));
            }
        }
        return values;
    }

    /** The values are mapped, those of the last two states too. */
    private DD[] vector(IntToDoubleFunction values, DoubleUnaryOperator map) {
        int zero = game.states();
        DD[] vector = new DD[size];
        Arrays.setAll(
                vector,
                state -> raised(DD.of(map.applyAsDouble(state < zero ? values.applyAsDouble(state) : state - zero))));
        return vector;
    }

    private void advance(Phase phase, DD[][] vectors) {
        DD[][] power = matrix(phase);
        for (long steps = phase.steps(); steps > 0; steps >>= 1) {
            for (int i = 0; (steps & 1) != 0 && i < vectors.length; i++) {
                vectors[i] = times(power, vectors[i]);
            }
            power = steps > 1 ? squared(power) : power;
        }
    }

    /** By columns. */
    private DD[][] matrix(Phase phase) {
        DD[][] columns = new DD[size][size];
        for (DD[] column : columns) {
            Arrays.fill(column, DD.ZERO);
        }
        int zero = game.states();
        int one = zero + 1;
        columns[zero][zero] = DD.ONE;
        columns[one][one] = DD.ONE;
        Double others = phase.others();
        for (int state = 0; state < zero; state++) {
            if (!phase.moving().get(state)) {
                columns[others == null ? state : others == 0 ? zero : one][state] = DD.ONE;
                continue;
            }
            for (long at = game.firstEdge(state); at < game.endEdge(state); at++) {
                int target = Edge.target(game.edge(at));
                if (target != Edge.REWARD || horizon.collects()) {
                    DD[] column = columns[target == Edge.REWARD ? one : target];
                    column[state] = column[state].add(weight(game.edge(at)));
                }
            }
        }
        return columns;
    }

    private DD weight(long edge) {
        Rational weight =
                Objects.requireNonNull(game.weights().value(Edge.weight(edge))).lower();
        double high = weight.approximate();
        return high < LEAST
                ? DD.of(LEAST)
                : DD.ofSum(high, weight.subtract(Rational.exactly(high)).approximate());
    }

    private DD[][] squared(DD[][] columns) {
        DD[][] square = new DD[size][];
        Arrays.setAll(square, column -> times(columns, columns[column]));
        return square;
    }

    private DD[] times(DD[][] columns, DD[] vector) {
        DD[] result = new DD[size];
        Arrays.fill(result, DD.ZERO);
        for (int column = 0; column < size; column++) {
            for (int state = 0; !vector[column].isZero() && state < size; state++) {
                if (!columns[column][state].isZero()) {
                    result[state] = result[state].add(columns[column][state].multiply(vector[column]));
                }
            }
        }
        meter.tick((long) size * size);
        Arrays.setAll(result, state -> raised(result[state]));
        return result;
    }

    private static DD raised(DD number) {
        return number.hi() > 0 && number.hi() < LEAST ? DD.of(LEAST) : number;
    }
}
