package pass.simulate;

import java.util.Objects;
import java.util.function.Consumer;
import org.apache.commons.statistics.distribution.NormalDistribution;
import org.jspecify.annotations.Nullable;
import pass.model.Bounds;
import pass.model.Formula.Threshold;
import pass.model.GaveUpException;
import pass.model.Tolerance;

/**
 * Samples until the answer is good enough. The tally is looked at only after numbers of runs that are fixed beforehand,
 * and the risk is shared out among these looks. So all their conclusions hold at once, and sampling may stop at any of
 * them for any reason: a narrow interval, a verdict, or the clock.
 *
 * @param runs if present, sampling stops after exactly so many
 */
record Looks(double risk, Tolerance tolerance, @Nullable Long runs) {
    private static final long FIRST_RUNS = 16;
    private static final double GROWTH = 1.25;
    /** Half of the risk goes to the first so many looks. */
    private static final double HALFWAY = 32;
    /** Of the risk, this goes to the look that is known to be the last, where there is one. */
    private static final double PLANNED_SHARE = 0.9;
    /** Student's t is not trusted to stop on fewer runs. */
    private static final long FEW_RUNS = 1000;

    private static final long NONE = Long.MAX_VALUE;

    /** Where runs come from. */
    @FunctionalInterface
    interface Runs {
        /** Adds runs until there are so many. Throws {@link GaveUpException} if the budget is spent first. */
        void extend(Tally tally, long runs);
    }

    /** The look with this number, after so many runs, has this share of the risk. */
    private record Look(int number, long runs, double share) {
        static final Look BEFORE = new Look(-1, 0, 1);

        Look next(long planned) {
            long size = (long) (FIRST_RUNS * Math.pow(GROWTH, number + 1));
            if (runs < planned && planned <= size) {
                return new Look(size == planned ? number + 1 : number, planned, PLANNED_SHARE);
            }
            double share = HALFWAY / ((HALFWAY + number + 1) * (HALFWAY + number + 2));
            return new Look(number + 1, size, planned == NONE ? share : share * (1 - PLANNED_SHARE));
        }
    }

    /** The estimate of the last look. {@code progress} hears that of each look. Its work counts no steps. */
    Estimate estimate(Statistic statistic, @Nullable Threshold threshold, Runs source, Consumer<Estimate> progress) {
        long planned = planned(statistic, threshold);
        Tally tally = new Tally();
        Look look = Look.BEFORE;
        Estimate estimate = conclude(statistic, tally, threshold, look);
        while (true) {
            look = look.next(planned);
            try {
                source.extend(tally, look.runs);
            } catch (GaveUpException spent) {
                return estimate.withShortfall(spent.getMessage());
            }
            estimate = conclude(statistic, tally, threshold, look);
            progress.accept(estimate);
            if (runs != null ? look.runs == runs : isLast(statistic, tally, threshold, look, estimate)) {
                return estimate.withShortfall(shortfall(estimate));
            }
        }
    }

    /** The verdict of {@link #estimate}, without the cost of intervals. */
    Truth verdict(Statistic statistic, Threshold threshold, Runs source) {
        Tally tally = new Tally();
        Look look = Look.BEFORE;
        do {
            look = look.next(NONE);
            source.extend(tally, look.runs);
        } while (!isTestOver(statistic, tally, threshold, look));
        return statistic.test(tally, threshold, risk * look.share).verdict();
    }

    /** So many runs give a probability an interval no wider than this, whatever they show: it is widest at one half. */
    static long runsFor(double width, double risk) {
        double z = NormalDistribution.of(0, 1).inverseSurvivalProbability(risk / 2);
        return (long) Math.ceil(z * z / (width * width) + 2 / width + 2);
    }

    private long planned(Statistic statistic, @Nullable Threshold threshold) {
        if (runs != null) {
            return runs;
        }
        return statistic == Statistic.PROPORTION && threshold == null && tolerance.absolute() > 0
                ? runsFor(tolerance.absolute(), risk * PLANNED_SHARE)
                : NONE;
    }

    private Estimate conclude(Statistic statistic, Tally tally, @Nullable Threshold threshold, Look look) {
        Decision decision = null;
        if (threshold != null) {
            Decision atLook = statistic.test(tally, threshold, risk * look.share);
            boolean isTooEarly = runs == null && isTooEarly(statistic, tally);
            decision = new Decision(
                    isTooEarly ? Truth.UNKNOWN : atLook.verdict(),
                    Math.min(1, atLook.pValue() / look.share),
                    runs == null ? indifference(statistic, threshold) : null);
        }
        return new Estimate(
                tally.mean(),
                statistic.interval(tally, risk * look.share),
                false,
                1 - risk,
                statistic.isGuaranteed() || tally.low.sum() == Double.POSITIVE_INFINITY,
                decision,
                new Estimate.Work(tally.runs(), tally.undecided(), 0),
                null);
    }

    private boolean isLast(
            Statistic statistic, Tally tally, @Nullable Threshold threshold, Look look, Estimate estimate) {
        return threshold != null
                ? isTestOver(statistic, tally, threshold, look)
                : !isTooEarly(statistic, tally)
                        && isNarrowEnough(Objects.requireNonNull(estimate.bounds()), tally.gap());
    }

    private boolean isTestOver(Statistic statistic, Tally tally, Threshold threshold, Look look) {
        double lookRisk = risk * look.share;
        return !isTooEarly(statistic, tally)
                && (statistic.test(tally, threshold, lookRisk).verdict() != Truth.UNKNOWN
                        || statistic.isIndifferent(tally, indifference(statistic, threshold), lookRisk));
    }

    private boolean isNarrowEnough(Bounds bounds, double gap) {
        double allowed = allowedWidth(bounds.magnitude());
        // More runs narrow only the rest of the width, which is not worth doing beside a large gap.
        return tolerance.isMetBy(bounds)
                || Double.isInfinite(bounds.width())
                || (gap > allowed / 2 && bounds.width() - gap <= Math.max(allowed, gap / 4));
    }

    /** One run with an infinite reward proves the mean infinite. */
    private static boolean isTooEarly(Statistic statistic, Tally tally) {
        return !statistic.isGuaranteed() && tally.runs() < FEW_RUNS && tally.low.sum() != Double.POSITIVE_INFINITY;
    }

    private double allowedWidth(double magnitude) {
        return Math.max(tolerance.absolute(), tolerance.relative() * magnitude);
    }

    private Bounds indifference(Statistic statistic, Threshold threshold) {
        double value = threshold.value().lower().approximate();
        // A relative tolerance leaves no room around 0.
        double radius =
                value == 0 ? Math.max(tolerance.absolute(), tolerance.relative()) : allowedWidth(Math.abs(value));
        if (statistic == Statistic.PROPORTION) {
            // Near 0 and 1 runs vary less, so about as many tell much closer probabilities apart.
            radius = Math.min(radius, Math.max(Math.min(value, 1 - value) / 2, radius / 100));
        }
        return new Bounds(value - radius, value + radius);
    }

    private @Nullable String shortfall(Estimate estimate) {
        Decision decision = estimate.decision();
        long undecided = estimate.work().undecided();
        boolean isEnough = decision != null
                ? decision.verdict() != Truth.UNKNOWN
                : (runs != null && undecided == 0)
                        || (estimate.bounds() != null && tolerance.isMetBy(estimate.bounds()));
        if (isEnough) {
            return null;
        } else if (undecided > 0) {
            return "runs were left undecided, by the limit on steps (--steps) or by a nested threshold";
        } else if (runs != null) {
            return "the runs are too few to decide the threshold";
        }
        return decision != null
                ? "the value lies in the indifference region, which a smaller epsilon narrows"
                : "the rewards are too large for their spread to be computed";
    }
}
