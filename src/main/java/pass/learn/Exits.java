package pass.learn;

import it.unimi.dsi.fastutil.ints.Int2LongMap;
import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import org.apache.commons.statistics.distribution.FDistribution;

/**
 * How often a state was left by each symbol, and the time spent before. A visit with which a run ends adds nothing, so
 * cutting runs off after some steps moves no estimate.
 */
final class Exits {
    final Int2LongMap counts = new Int2LongOpenHashMap(2);
    long total;
    double time;
    private double squares;

    void add(int symbol, double sojourn) {
        counts.put(symbol, counts.get(symbol) + 1);
        total++;
        time += sojourn;
        squares += sojourn * sojourn;
    }

    /** Exponential times have a mean square of twice the squared mean, give or take 2 / sqrt(n). This allows far more. */
    boolean hasOtherDelays() {
        return total > 0 && Math.abs(squares * total / (time * time) - 2) > 0.25 + 10 / Math.sqrt((double) total);
    }

    /** Whether tests tell the two apart. Samples of one state are told apart with at most this {@code risk}. */
    boolean differsFrom(Exits other, boolean isContinuous, double risk) {
        if (total == 0 || other.total == 0) {
            return false;
        }
        // The risk goes to both tails of a test for each symbol that either has, and of one for the rate.
        double tail = risk / 2 / (counts.size() + other.counts.size() + 1);
        return hasOtherShare(other, tail)
                || other.hasOtherShare(this, tail)
                || (isContinuous && hasOtherRate(other, tail));
    }

    /** How well this explains the other's exits: their log-likelihood, with room for a symbol not seen here. */
    double fit(Exits other, boolean isContinuous) {
        double fit = isContinuous && time > 0 ? other.total * Math.log(total / time) - other.time * total / time : 0;
        for (int symbol : other.counts.keySet()) {
            fit += other.counts.get(symbol) * Math.log((counts.get(symbol) + 0.01) / (total + 1));
        }
        return fit;
    }

    /**
     * If both are of one state, each is a sample without replacement from the two together. Hoeffding's bound holds for
     * those, and its form with relative entropy is sharp for rare symbols too.
     */
    private boolean hasOtherShare(Exits other, double tail) {
        for (int symbol : counts.keySet()) {
            long own = counts.get(symbol);
            long others = other.counts.get(symbol);
            double pooled = (double) (own + others) / (total + other.total);
            if (Math.max(surprise(own, total, pooled), surprise(others, other.total, pooled)) > -Math.log(tail)) {
                return true;
            }
        }
        return false;
    }

    private static double surprise(long hits, long tries, double chance) {
        long misses = tries - hits;
        return (hits == 0 ? 0 : hits * Math.log(hits / (tries * chance)))
                + (misses == 0 ? 0 : misses * Math.log(misses / (tries * (1 - chance))));
    }

    /** The ratio of two means of one exponential distribution has an F distribution. */
    private boolean hasOtherRate(Exits other, double tail) {
        if (time == 0 || other.time == 0) {
            return false;
        }
        double ratio = (time / total) / (other.time / other.total);
        FDistribution ratios = FDistribution.of(2.0 * total, 2.0 * other.total);
        return (ratio < 1 ? ratios.cumulativeProbability(ratio) : ratios.survivalProbability(ratio)) < tail;
    }
}
