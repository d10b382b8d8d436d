package pass.solve;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Solves an arena by improving strategies: the stayer's until it is a best answer, then the leaver's. The leaver starts
 * with one that ends every run, and strict improvements keep it so.
 *
 * <p>In rounded arithmetic each step earns a slack on top, as in {@link Sweeper}, and a row must be better by a part of
 * the slack to be chosen. So ties need no deciding, and the result passes a strict check.
 */
final class StrategyIteration<T> {
    private static final int MOST_ROUNDS = 10_000;

    final int[] choice;

    private final PreciseArena<T> precise;
    private final Arena arena;
    private final Arithmetic<T> math;
    private final boolean leaverMaximises;
    private final long effort;
    private final Meter meter;
    private final T zero;
    /** Bounds the relative error of a row's worth, its scaling included. */
    private final T rowError;

    private @Nullable PreciseFactors<T> factors;
    private List<T> values = List.of();
    /** By node, a bound on the error of a row whose worth is about the node's value. */
    private List<T> errors = List.of();

    /** Starts from the {@code hint}, as far as that ends every run. The effort limits each elimination. */
    StrategyIteration(PreciseArena<T> precise, int[] hint, boolean leaverMaximises, long effort, Meter meter) {
        this.precise = precise;
        this.leaverMaximises = leaverMaximises;
        this.effort = effort;
        this.meter = meter;
        arena = precise.arena;
        math = precise.math;
        zero = math.of(0);
        rowError = math.multiply(math.error(), math.of(2.0 * arena.width + 8));
        choice = hint.clone();
        new Attractors(arena, meter).leadOut(leaverMaximises, choice);
    }

    /** The optimal values, where each step earns {@code slack} times the error of its row on top; of either sign. */
    List<T> optimise(List<T> earnings, int slack) throws Failure {
        Set<Long> seen = new HashSet<>();
        for (int round = 0; round < MOST_ROUNDS; round++) {
            // Strategies can only go round in circles where the digits are too few for the length of the runs.
            if (!seen.add(fingerprint())) {
                throw new Failure(Failure.Cause.TOO_FEW_DIGITS);
            }
            evaluate(earnings, slack);
            if (!improve(!leaverMaximises, earnings) && !improve(leaverMaximises, earnings)) {
                return values;
            }
            factors = null;
        }
        throw new Failure(Failure.Cause.TOO_MUCH_WORK);
    }

    private long fingerprint() {
        long hash = 0;
        for (int row : choice) {
            hash = Long.rotateLeft(hash + row, 29) * 0x9E3779B97F4A7C15L;
        }
        return hash;
    }

    private void evaluate(List<T> earnings, int slack) throws Failure {
        PreciseFactors<T> chain = factors != null ? factors : factor();
        factors = chain;
        List<T> chosen = new ArrayList<>(arena.nodes);
        for (int row : choice) {
            chosen.add(earnings.get(row));
        }
        values = chain.solve(chosen);
        errors = new ArrayList<>(arena.nodes);
        for (T value : values) {
            errors.add(slack == 0 ? zero : errorOf(value));
        }
        if (slack != 0) {
            List<T> drift = chain.solve(errors);
            T factor = math.of(slack);
            for (int node = 0; node < arena.nodes; node++) {
                values.set(node, math.add(values.get(node), math.multiply(factor, drift.get(node))));
            }
        }
    }

    private PreciseFactors<T> factor() throws Failure {
        Elimination plan = new Elimination(arena, choice, meter);
        if (!plan.finish(effort)) {
            throw new Failure(Failure.Cause.TOO_MUCH_WORK);
        }
        return new PreciseFactors<>(plan, precise, choice, meter);
    }

    private T errorOf(T size) {
        return math.add(math.multiply(rowError, size), math.underflow());
    }

    private boolean improve(boolean maximiser, List<T> earnings) {
        boolean changed = false;
        for (int node = 0; node < arena.nodes; node++) {
            if (arena.maximises[node] == maximiser && arena.firstRow[node + 1] - arena.firstRow[node] > 1) {
                changed |= improve(node, earnings);
            }
        }
        return changed;
    }

    private boolean improve(int node, List<T> earnings) {
        boolean maximises = arena.maximises[node];
        int current = choice[node];
        T margin = math.add(errors.get(node), errors.get(node));
        T best = precise.worth(current, earnings, values);
        best = maximises ? math.add(best, margin) : math.subtract(best, margin);
        for (int row = arena.firstRow[node]; row < arena.firstRow[node + 1]; row++) {
            if (row != current) {
                T worth = precise.worth(row, earnings, values);
                tick(row, worth);
                if (maximises ? math.isLess(best, worth) : math.isLess(worth, best)) {
                    best = worth;
                    choice[node] = row;
                }
            }
        }
        return choice[node] != current;
    }

    /** Whether the values are a bound, by the rule of {@link Enclosure}. No earning may be negative. */
    boolean proves(List<T> earnings, List<T> bounds, boolean isUpper) {
        // Without negative terms, the error of a sum is relative to the sum.
        List<T> clamped = new ArrayList<>(bounds);
        for (int node = 0; node < arena.nodes; node++) {
            if (math.isLess(bounds.get(node), zero)) {
                if (isUpper) {
                    return false;
                }
                clamped.set(node, zero);
            }
        }
        for (int node = 0; node < arena.nodes; node++) {
            if ((isUpper || !math.isLess(bounds.get(node), zero)) && !holdsAt(node, earnings, clamped, isUpper)) {
                return false;
            }
        }
        return true;
    }

    /** The player who pushes against the bound must fail with every row; the other needs only the chosen one. */
    private boolean holdsAt(int node, List<T> earnings, List<T> bounds, boolean isUpper) {
        for (int row = arena.firstRow[node]; row < arena.firstRow[node + 1]; row++) {
            if (arena.maximises[node] == isUpper || row == choice[node]) {
                T worth = precise.worth(row, earnings, bounds);
                tick(row, worth);
                boolean holds = isUpper
                        ? math.isLess(math.add(worth, errorOf(worth)), bounds.get(node))
                        : math.isLess(bounds.get(node), math.subtract(worth, errorOf(worth)));
                if (!holds) {
                    return false;
                }
            }
        }
        return true;
    }

    private void tick(int row, T worth) {
        meter.tick((1L + arena.firstEntry[row + 1] - arena.firstEntry[row]) * math.cost(worth));
    }
}
