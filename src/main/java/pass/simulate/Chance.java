package pass.simulate;

import it.unimi.dsi.fastutil.HashCommon;
import org.apache.commons.rng.core.source64.XoRoShiRo128PlusPlus;
import org.apache.commons.rng.sampling.distribution.AhrensDieterMarsagliaTsangGammaSampler;
import org.apache.commons.rng.sampling.distribution.ContinuousUniformSampler;
import org.apache.commons.rng.sampling.distribution.TSampler;
import org.apache.commons.rng.sampling.distribution.ZigguratSampler;
import pass.model.Distribution;

/** One thread's random numbers. Each run has a stream of its own, so it does not matter which thread makes it. */
class Chance extends XoRoShiRo128PlusPlus {
    /** Odd, with bits that look random: 2^64 over the golden ratio. */
    private static final long STRIDE = 0x9E3779B97F4A7C15L;

    private final ZigguratSampler.Exponential exponential = ZigguratSampler.Exponential.of(this);

    Chance() {
        super(1, 1);
    }

    /** A seed for the part with this number of whatever the given seed is for. */
    static long derive(long seed, long number) {
        return HashCommon.murmurHash3(HashCommon.murmurHash3(seed + STRIDE) + STRIDE * (number + 1));
    }

    void restart(long seed, long run) {
        state0 = derive(seed, 2 * run);
        state1 = derive(seed, 2 * run + 1);
        resetCachedState();
    }

    /** A position from {@code from} up to {@code to}, by the weights whose running sums stand there. */
    int pick(double[] sums, int from, int to) {
        double point = nextDouble() * sums[to - 1];
        int position = from;
        while (position < to - 1 && sums[position] <= point) {
            position++;
        }
        return position;
    }

    double exponential(double rate) {
        return exponential.sample() / rate;
    }

    /** A lone parameter is given twice. The samplers have no state, and cost little to make. */
    double draw(Distribution distribution, double first, double last) {
        distribution.check(first, last);
        return switch (distribution) {
            case BERNOULLI -> nextDouble() < first ? 1 : 0;
            case UNIFORM ->
                first == last
                        ? first
                        : ContinuousUniformSampler.of(this, first, last).sample();
            case EXPONENTIAL -> exponential(first);
            case EXPONENTIAL_MEAN -> first * exponential.sample();
            case NORMAL ->
                first + last * ZigguratSampler.NormalizedGaussian.of(this).sample();
            case STUDENT_T -> TSampler.of(this, first).sample();
            case CHI_SQUARE -> chiSquare(first);
            case FISHER_F -> (chiSquare(first) / first) / (chiSquare(last) / last);
        };
    }

    private double chiSquare(double degrees) {
        return AhrensDieterMarsagliaTsangGammaSampler.of(this, Math.max(Double.MIN_VALUE, degrees / 2), 2)
                .sample();
    }
}
