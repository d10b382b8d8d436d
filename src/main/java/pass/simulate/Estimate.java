package pass.simulate;

import org.jspecify.annotations.Nullable;
import pass.model.Bounds;
import pass.model.Formula.Threshold;

/**
 * A statistical answer.
 *
 * @param value the best guess, or NaN
 * @param bounds hold the true value with at least the probability {@code confidence}; absent for a yes/no property that
 *     is not one threshold
 * @param isRange whether the bounds enclose the values of several initial states
 * @param isGuaranteed false if the confidence rests on the normal approximation
 * @param decision present for a yes/no property
 * @param shortfall why the interval is wider than asked, or the verdict unknown
 */
public record Estimate(
        double value,
        @Nullable Bounds bounds,
        boolean isRange,
        double confidence,
        boolean isGuaranteed,
        @Nullable Decision decision,
        Work work,
        @Nullable String shortfall) {
    /** The runs behind an estimate, those of them that were left undecided, and their steps. */
    public record Work(long runs, long undecided, long steps) {
        Work plus(Work other) {
            return new Work(runs + other.runs, undecided + other.undecided, steps + other.steps);
        }
    }

    /** From runs whose number did not depend on what they were worth, such as all those of a file. */
    public static Estimate of(
            Statistic statistic, Tally tally, long steps, @Nullable Threshold threshold, double confidence) {
        return new Estimate(
                tally.mean(),
                statistic.interval(tally, 1 - confidence),
                false,
                confidence,
                statistic.isGuaranteed(),
                threshold == null ? null : statistic.test(tally, threshold, 1 - confidence),
                new Work(tally.runs(), tally.undecided(), steps),
                null);
    }

    Estimate withSteps(long steps) {
        Work all = new Work(work.runs, work.undecided, steps);
        return new Estimate(value, bounds, isRange, confidence, isGuaranteed, decision, all, shortfall);
    }

    public Estimate withConfidence(double confidence) {
        return new Estimate(value, bounds, isRange, confidence, isGuaranteed, decision, work, shortfall);
    }

    public Estimate withShortfall(@Nullable String shortfall) {
        return new Estimate(value, bounds, isRange, confidence, isGuaranteed, decision, work, shortfall);
    }
}
