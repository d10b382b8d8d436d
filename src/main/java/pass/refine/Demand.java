package pass.refine;

import java.util.List;
import org.jspecify.annotations.Nullable;
import pass.model.Bounds;
import pass.model.Direction;
import pass.model.Formula.Threshold;
import pass.model.Rational;
import pass.model.Tolerance;

/**
 * What is wanted of a query's values in the initial states.
 *
 * @param ends the least value, the greatest, or both
 * @param threshold if present, all that is wanted is whether the one end meets it
 */
public record Demand(
        List<Direction> ends, Tolerance tolerance, @Nullable Threshold threshold) {
    public boolean isMetBy(Estimate estimate) {
        return threshold != null ? estimate.verdict() != null : openEnd(estimate) == null;
    }

    /** With the verdict that its bounds give, if it has none. */
    public Estimate judged(Estimate estimate) {
        return estimate.verdict() != null
                ? estimate
                : new Estimate(estimate.least(), estimate.greatest(), verdict(estimate.end(ends.get(0))));
    }

    /** The first end that is not yet known well enough. */
    @Nullable
    Direction openEnd(Estimate estimate) {
        for (Direction end : ends) {
            if (threshold != null || !tolerance.isMetBy(estimate.end(end))) {
                return end;
            }
        }
        return null;
    }

    /** Whether all values within the bounds meet the threshold, or none; null if neither, or if there is none. */
    @Nullable
    Boolean verdict(Bounds bounds) {
        return threshold == null
                ? null
                : verdict(
                        compare(bounds.lower(), threshold.value().upper()),
                        compare(bounds.upper(), threshold.value().lower()));
    }

    /** The same, from how a lower and an upper bound compare with the threshold. */
    @Nullable
    Boolean verdict(int lowerSign, int upperSign) {
        if (threshold == null) {
            return null;
        }
        boolean holds = threshold.relation().holds(lowerSign);
        return holds == threshold.relation().holds(upperSign) ? holds : null;
    }

    private static int compare(double bound, Rational threshold) {
        return Double.isInfinite(bound)
                ? (int) Math.signum(bound)
                : Rational.exactly(bound).compareTo(threshold);
    }
}
