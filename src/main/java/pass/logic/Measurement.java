package pass.logic;

import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import pass.model.Budget;
import pass.model.Rational;
import pass.model.Tolerance;
import pass.solve.Values;

/**
 * The values of one operator, by state of the model. Only those of the {@link Question#states() wanted states} are
 * read. Any method may throw {@link pass.model.GaveUpException} or run out of memory where it has nothing to hand
 * back, and throw {@link pass.model.UndefinedException} where the value does not exist.
 */
public interface Measurement {
    /**
     * Sound bounds, which meet the tolerance if the budget and doubles allow. May be called again with a finer
     * tolerance. Values that are exactly 0 or infinite, and probabilities that are exactly 1, come out as points.
     */
    Values enclose(Tolerance tolerance, Budget budget);

    /**
     * For probabilities, from the graph alone: the point 0 (exactly 0), 1 (exactly 1) or 0.5 (strictly between), and
     * wider bounds where that is not known. This decides the thresholds 0 and 1. Null if not on offer.
     */
    default @Nullable Values classify(Budget budget) {
        return null;
    }

    /** As {@link #exact(Budget)}, to be asked of the wanted states alone. */
    default @Nullable IntFunction<@Nullable Rational> exact(IntPredicate isWanted, Budget budget) {
        return exact(budget);
    }

    /** The exact value by state, null for infinity, for a threshold that equals it. Null if out of reach. */
    default @Nullable IntFunction<@Nullable Rational> exact(Budget budget) {
        return null;
    }
}
