package pass.simulate;

import pass.model.Bounds;

/**
 * The empirical Bernstein bound of Maurer and Pontil: with a risk of 2 exp(-x²), the mean of values in a range errs to
 * one side by more than {@code spread * x + reach * x²}.
 */
final class BoundedMean extends Statistic {
    BoundedMean(Bounds range) {
        super(range);
    }

    @Override
    double bound(Moments sample, Side side, double risk) {
        double x = Math.sqrt(Math.log(2 / risk));
        return sample.mean() + side.sign * (spread(sample) * x + reach(sample) * x * x);
    }

    @Override
    double tail(Moments sample, Side side, double value) {
        double error = Math.abs(value - sample.mean());
        double spread = spread(sample);
        double x = 2 * error / (spread + Math.sqrt(spread * spread + 4 * reach(sample) * error));
        return 2 * Math.exp(-x * x);
    }

    private static double spread(Moments sample) {
        return Math.sqrt(2 * sample.variance() / sample.count());
    }

    private double reach(Moments sample) {
        return 7 * range.width() / (3.0 * (sample.count() - 1));
    }
}
