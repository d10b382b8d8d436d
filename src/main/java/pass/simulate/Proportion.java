package pass.simulate;

import org.apache.commons.statistics.distribution.BetaDistribution;
import pass.model.Bounds;

/** Exact inference on a probability. The tails of the binomial distribution are those of a beta distribution. */
final class Proportion extends Statistic {
    Proportion() {
        super(new Bounds(0, 1));
    }

    @Override
    double bound(Moments sample, Side side, double risk) {
        if (sample.mean() == side.of(range)) {
            return side.of(range);
        }
        BetaDistribution beta = beta(sample, side);
        return side == Side.LOWER ? beta.inverseCumulativeProbability(risk) : beta.inverseSurvivalProbability(risk);
    }

    @Override
    double tail(Moments sample, Side side, double value) {
        if (sample.mean() == side.of(range)) {
            return 1;
        }
        BetaDistribution beta = beta(sample, side);
        return side == Side.LOWER ? beta.cumulativeProbability(value) : beta.survivalProbability(value);
    }

    private static BetaDistribution beta(Moments sample, Side side) {
        double successes = sample.sum();
        double failures = sample.count() - successes;
        return side == Side.LOWER
                ? BetaDistribution.of(successes, failures + 1)
                : BetaDistribution.of(successes + 1, failures);
    }
}
