package pass.solve;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Encloses the values of a stiff arena by {@link StrategyIteration}, with as many digits as it takes.
 *
 * <p>The proof is for the arena's doubles taken as exact weights. It carries over to the true weights because, under
 * any strategies, a value is a quotient of two polynomials in the weights of degree at most n, without negative
 * coefficients (the matrix-tree theorem). Relative errors e in the weights thus move it by at most ((1+e)/(1-e))^n,
 * however long the runs are.
 */
final class DirectSolver {
    /** The slack, in units of a row's rounding error. */
    private static final int SLACK = 16;

    /** Enough for 16 n^3 roundings to stay far below one of a double, for any n. */
    private static final int CHAIN_DIGITS = 50;

    private static final int FIRST_DIGITS = 128;
    private static final int MOST_DIGITS = 2048;
    /** Bounds the time of one elimination. */
    private static final long MOST_EFFORT = 2_000_000_000;

    private final Arena arena;
    private final Objective objective;
    private final boolean canIdle;
    private final Enclosure enclosure;
    private final Meter meter;
    /** How far the errors of the weights can move a value, relatively. */
    private final double drift;

    private int[] choice = new int[0];

    DirectSolver(Arena arena, Objective objective, boolean canIdle, Enclosure enclosure, Meter meter) {
        this.arena = arena;
        this.objective = objective;
        this.canIdle = canIdle;
        this.enclosure = enclosure;
        this.meter = meter;
        drift = Math.expm1(2.01 * arena.error * arena.nodes) + 8 * Rounding.ULP;
    }

    /**
     * Narrows the enclosure, and tells whether it is now as narrow as {@code goal} or as it can get.
     */
    boolean solve(int[] hint, double goal) {
        if (objective.signed || arena.underflow > 0 || !(drift < 1e-3)) {
            return false;
        }
        for (int row = 0; row < arena.rows; row++) {
            if (arena.earnsUpper[row] == Double.POSITIVE_INFINITY) {
                return false;
            }
        }
        choice = hint;
        double previous = Double.POSITIVE_INFINITY;
        for (int digits = FIRST_DIGITS / 2; digits <= MOST_DIGITS; digits *= 2) {
            try {
                if (digits == FIRST_DIGITS && arena.isChain()) {
                    encloseChain();
                    return true;
                }
                boolean proved = digits < FIRST_DIGITS
                        ? enclose(new Arithmetic.DoubleDouble())
                        : enclose(new Arithmetic.Decimals(digits));
                double width = enclosure.width();
                // A width that more digits do not move comes from the exits.
                if (width <= goal + 3 * drift || (proved && width > previous / 2)) {
                    return true;
                }
                previous = proved ? width : previous;
            } catch (Failure failure) {
                if (failure.cause == Failure.Cause.TOO_MUCH_WORK) {
                    return false;
                }
            }
        }
        return false;
    }

    /**
     * Without choices there is nothing to check. Each step of an elimination is a small relative error in one row, so
     * by the same theorem the result is off by less than 16 n^3 roundings, provided that nothing underflows.
     */
    private void encloseChain() throws Failure {
        var precise = PreciseArena.of(arena, new Arithmetic.Decimals(CHAIN_DIGITS), meter);
        var iteration = new StrategyIteration<>(precise, choice, objective.leaverMaximises(), MOST_EFFORT, meter);
        for (boolean isUpper : new boolean[] {false, true}) {
            enclosure.narrow(rounded(precise, iteration.optimise(earnings(precise, isUpper), 0), isUpper), isUpper);
        }
    }

    private <T> boolean enclose(Arithmetic<T> math) throws Failure {
        boolean leaver = objective.leaverMaximises();
        PreciseArena<T> precise = PreciseArena.of(arena, math, meter);
        StrategyIteration<T> iteration = new StrategyIteration<>(precise, choice, leaver, MOST_EFFORT, meter);
        choice = iteration.choice;
        double[] pessimistic = bound(precise, iteration, !leaver);
        if (pessimistic == null) {
            return false;
        }
        enclosure.narrow(pessimistic, !leaver);
        Quotient fixed = canIdle ? Quotient.fixingStayer(arena, choice, leaver, meter) : null;
        if (fixed != null) {
            precise = PreciseArena.of(fixed.arena, math, meter);
            int[] hint = fixed.arena.bestRows(!leaver, fixed.contract(pessimistic));
            iteration = new StrategyIteration<>(precise, hint, leaver, MOST_EFFORT, meter);
        }
        double[] optimistic = bound(precise, iteration, leaver);
        if (optimistic != null) {
            enclosure.narrow(fixed == null ? optimistic : fixed.expand(optimistic), leaver);
        }
        return optimistic != null;
    }

    private <T> double @Nullable [] bound(PreciseArena<T> precise, StrategyIteration<T> iteration, boolean isUpper)
            throws Failure {
        List<T> earnings = earnings(precise, isUpper);
        List<T> values = iteration.optimise(earnings, isUpper ? SLACK : -SLACK);
        return iteration.proves(earnings, values, isUpper) ? rounded(precise, values, isUpper) : null;
    }

    private static <T> List<T> earnings(PreciseArena<T> precise, boolean isUpper) {
        List<T> earnings = new ArrayList<>(precise.arena.rows);
        for (int row = 0; row < precise.arena.rows; row++) {
            earnings.add(precise.scaled(row, precise.math.of(precise.arena.earns(isUpper)[row])));
        }
        return earnings;
    }

    private <T> double[] rounded(PreciseArena<T> precise, List<T> values, boolean isUpper) {
        double[] bounds = new double[values.size()];
        for (int node = 0; node < bounds.length; node++) {
            meter.tick(precise.math.cost(values.get(node)));
            double value = Math.max(0, Math.min(Double.MAX_VALUE, precise.math.toDouble(values.get(node))));
            bounds[node] = isUpper ? Rounding.above(value, value * drift) : Rounding.below(value, value * drift);
        }
        return bounds;
    }
}
