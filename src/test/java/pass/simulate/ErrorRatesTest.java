package pass.simulate;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import pass.model.Bounds;
import pass.model.Formula;
import pass.model.Formula.Relation;
import pass.model.GaveUpException;
import pass.model.Tolerance;
import pass.syntax.Instance;

/** How often answers are wrong in a thousand repetitions, at a confidence low enough for errors to show. */
class ErrorRatesTest {
    private static final int REPETITIONS = 1000;
    private static final double RISK = 0.1;
    private static final Tolerance TOLERANCE = new Tolerance(0.1, 0);

    private static long assertRare(String what, IntPredicate errs) {
        long errors = IntStream.range(0, REPETITIONS).filter(errs).count();
        assertTrue(errors <= RISK * REPETITIONS, errors + " " + what);
        return errors;
    }

    private static Looks.Runs coin(double p, int seed) {
        SplittableRandom random = new SplittableRandom(seed);
        return (tally, runs) -> {
            while (tally.runs() < runs) {
                tally.add(Truth.of(random.nextDouble() < p));
            }
        };
    }

    private static Estimate simulate(Instance instance, double width, int seed) {
        Formula formula = Objects.requireNonNull(instance.properties().get(0).formula());
        SimulationOptions options = new SimulationOptions(1 - RISK, seed, null, null);
        return new Simulation(instance.program(), formula, options, new Tolerance(width, 0), 1 << 20, estimate -> {})
                .estimate(Sampling.budget(1));
    }

    private static Instance toss(double p, String property) {
        return new Sampling("dtmc module m x : [0..2]; [] x=0 -> " + p + " : (x'=1) + 1-" + p
                        + " : (x'=2); endmodule rewards x=1 : 10; endrewards")
                .load(property);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.001, 0.03, 0.5, 0.97, 0.999})
    void intervalsCoverProbabilities(double p) {
        Instance instance = toss(p, "P=? [ F x=1 ]");
        long misses = assertRare("intervals miss", seed -> {
            Estimate estimate = simulate(instance, 0.1, seed);
            assertTrue(Sampling.bounds(estimate).width() <= 0.1);
            return !Sampling.covers(estimate, p);
        });
        // The seeds give different runs, and the intervals are not much wider than they must be.
        assertTrue(p != 0.5 || misses > 40, misses + " intervals miss");
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.002, 0.5, 0.998})
    void intervalsCoverBoundedRewardsThatRareRunsDecide(double p) {
        Instance instance = toss(p, "R=? [ I=1 ]");
        assertRare("intervals miss", seed -> !Sampling.covers(simulate(instance, 2, seed), 10 * p));
    }

    @Test
    void approximateIntervalsCoverAnExponentialDelay() {
        Instance instance =
                new Sampling("ctmc module m x : bool; [] !x -> 2 : (x'=true); endmodule").load("T=? [ F x ]");
        assertRare("intervals miss", seed -> !Sampling.covers(simulate(instance, 0.1, seed), 0.5));
    }

    @Test
    void intervalsCoverWhenTheClockStopsAtTheWorstMoment() {
        assertRare("intervals miss", seed -> {
            Looks.Runs coin = coin(0.3, seed);
            boolean[] hasMissed = {false};
            Looks.Runs untilAMiss = (tally, runs) -> {
                if (hasMissed[0]) {
                    throw new GaveUpException("the time limit was reached");
                }
                coin.extend(tally, runs);
            };
            Estimate last = new Looks(RISK, new Tolerance(0, 0.4), null)
                    .estimate(
                            Statistic.PROPORTION, null, untilAMiss, look -> hasMissed[0] = !Sampling.covers(look, 0.3));
            return !Sampling.covers(last, 0.3);
        });
    }

    private static Decision test(double p, double threshold, int seed) {
        return Objects.requireNonNull(new Looks(RISK, TOLERANCE, null)
                .estimate(
                        Statistic.PROPORTION,
                        StatisticTest.threshold(Relation.GE, threshold),
                        coin(p, seed),
                        look -> {})
                .decision());
    }

    @ParameterizedTest
    @CsvSource({"0.5, 0.5", "0.499, 0.5", "0.01, 0.01", "0.0099, 0.01", "0.99, 0.99", "0.9899, 0.99"})
    void verdictsAreRarelyWrongEvenAtTheThreshold(double p, double threshold) {
        assertRare("verdicts are wrong", seed -> {
            Truth verdict = new Looks(RISK, TOLERANCE, null)
                    .verdict(Statistic.PROPORTION, StatisticTest.threshold(Relation.GE, threshold), coin(p, seed));
            return verdict == Truth.of(p < threshold);
        });
    }

    @ParameterizedTest
    @CsvSource({"0.601, 0.5", "0.399, 0.5", "0.0049, 0.01", "0.9951, 0.99"})
    void valuesOutsideTheIndifferenceRegionAreDecided(double p, double threshold) {
        assertRare("verdicts are wrong or unknown", seed -> {
            Decision decision = test(p, threshold, seed);
            Bounds region = Objects.requireNonNull(decision.indifference());
            assertTrue(p < region.lower() || p > region.upper());
            assertTrue((decision.pValue() <= RISK / 2) == (decision.verdict() != Truth.UNKNOWN));
            return decision.verdict() != Truth.of(p >= threshold);
        });
    }
}
