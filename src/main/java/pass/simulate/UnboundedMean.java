package pass.simulate;

import org.apache.commons.statistics.distribution.TDistribution;
import pass.model.Bounds;

/** Student's t. Nothing can be guaranteed of a mean without a range: a value too rare to be seen may outweigh the rest. */
final class UnboundedMean extends Statistic {
    UnboundedMean(Bounds range) {
        super(range);
    }

    @Override
    double bound(Moments sample, Side side, double risk) {
        return sample.mean() + side.sign * error(sample) * student(sample).inverseSurvivalProbability(risk);
    }

    @Override
    double tail(Moments sample, Side side, double value) {
        return student(sample).survivalProbability(Math.abs(value - sample.mean()) / error(sample));
    }

    /** Equal values have no spread, but their sum is still rounded. */
    private static double error(Moments sample) {
        return Math.sqrt(sample.variance() / sample.count()) + ROUNDING * Math.abs(sample.mean());
    }

    private static TDistribution student(Moments sample) {
        return TDistribution.of(sample.count() - 1.0);
    }
}
