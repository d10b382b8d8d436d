package pass.simulate;

import org.apache.commons.statistics.distribution.TDistribution;
import pass.model.Bounds;

/** Student's t. Nothing can be guaranteed of a mean without a range: a value too rare to be seen may outweigh the rest. */
final class UnboundedMean extends Statistic {
    private static final double UNSEEN_RUNS = 3;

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

    /** Runs that all agree do not show that the next will: a few unseen ones, off by the mean or by 1, are allowed for. */
    private static double error(Moments sample) {
        double unseen = UNSEEN_RUNS * Math.max(1, Math.abs(sample.mean())) / sample.count();
        return Math.hypot(Math.sqrt(sample.variance() / sample.count()), unseen);
    }

    private static TDistribution student(Moments sample) {
        return TDistribution.of(sample.count() - 1.0);
    }
}
