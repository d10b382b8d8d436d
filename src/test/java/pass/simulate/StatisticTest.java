package pass.simulate;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.apache.commons.statistics.distribution.BinomialDistribution;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import pass.model.Bounds;
import pass.model.Formula.Relation;
import pass.model.Formula.Threshold;
import pass.model.Rational;
import pass.model.Real;

class StatisticTest {
    private static Tally tally(long successes, long undecided, long runs) {
        Tally tally = new Tally();
        for (long run = 0; run < runs; run++) {
            tally.add(run < successes ? Truth.TRUE : run < successes + undecided ? Truth.UNKNOWN : Truth.FALSE);
        }
        return tally;
    }

    static Threshold threshold(Relation relation, double value) {
        return new Threshold(relation, Real.of(Rational.exactly(value)));
    }

    @Test
    void coversEveryProbabilityWhenAllOutcomesAreSummed() {
        int runs = 40;
        Bounds[] intervals = new Bounds[runs + 1];
        for (int successes = 0; successes <= runs; successes++) {
            intervals[successes] = Statistic.PROPORTION.interval(tally(successes, 0, runs), 0.05);
        }
        double worst = 0;
        for (int thousandths = 0; thousandths <= 1000; thousandths++) {
            double p = thousandths / 1000.0;
            double missed = 0;
            for (int successes = 0; successes <= runs; successes++) {
                boolean misses = p < intervals[successes].lower() || p > intervals[successes].upper();
                missed += misses ? BinomialDistribution.of(runs, p).probability(successes) : 0;
            }
            worst = Math.max(worst, missed);
        }
        assertTrue(0.04 < worst && worst <= 0.05, "the greatest risk is " + worst);
    }

    @Test
    void matchesTheClosedFormsOfExtremeSamples() {
        assertEquals(
                1 - Math.pow(0.005, 0.01),
                Statistic.PROPORTION.interval(tally(0, 0, 100), 0.01).upper(),
                1e-10);
        Decision decision = Statistic.PROPORTION.test(tally(20, 0, 20), threshold(Relation.GE, 0.5), 0.01);
        assertEquals(Truth.TRUE, decision.verdict());
        assertEquals(Math.pow(0.5, 20), decision.pValue(), 1e-15);
        assertEquals(new Bounds(0, 1), Statistic.PROPORTION.interval(new Tally(), 0.01));
    }

    @ParameterizedTest
    @CsvSource({"0.2, 0.5", "0.2, 0.0001", "0.1, 0.1", "0.01, 0.01", "0.01, 0.00009", "0.003, 0.5"})
    void plansEnoughRunsAndFewMore(double width, double risk) {
        long runs = Looks.runsFor(width, risk);
        double widest =
                Statistic.PROPORTION.interval(tally(runs / 2, 0, runs), risk).width();
        assertTrue(0.8 * width < widest && widest <= width, runs + " runs give " + widest);
    }

    @Test
    void countsUndecidedRunsAgainstEachClaim() {
        Tally tally = tally(400, 200, 1000);
        Bounds bounds = Statistic.PROPORTION.interval(tally, 0.01);
        assertEquals(Statistic.PROPORTION.interval(tally(400, 0, 1000), 0.01).lower(), bounds.lower());
        assertEquals(Statistic.PROPORTION.interval(tally(600, 0, 1000), 0.01).upper(), bounds.upper());
        assertEquals(
                Truth.UNKNOWN,
                Statistic.PROPORTION
                        .test(tally, threshold(Relation.LT, 0.55), 0.01)
                        .verdict());
    }

    @ParameterizedTest
    @CsvSource({
        "0, GE, 0, TRUE", "0, GT, 0, UNKNOWN", "1, GT, 0, TRUE", "0, LT, 0, FALSE", "1, LE, 0, FALSE",
        "50, GE, 1, UNKNOWN", "49, GE, 1, FALSE", "50, LE, 1, TRUE", "50, GT, 1, FALSE", "49, LT, 1, TRUE"
    })
    void decidesZeroAndOneOnlyByAWitness(int successes, Relation relation, double value, Truth verdict) {
        assertEquals(
                verdict,
                Statistic.PROPORTION
                        .test(tally(successes, 0, 50), threshold(relation, value), 0.01)
                        .verdict());
    }

    @Test
    void testsAgreeWithIntervals() {
        Tally tally = tally(300, 0, 1000);
        for (Statistic statistic : new Statistic[] {
            Statistic.PROPORTION,
            Statistic.ofMean(new Bounds(0, 2)),
            Statistic.ofMean(new Bounds(0, Double.POSITIVE_INFINITY))
        }) {
            Bounds bounds = statistic.interval(tally, 0.02);
            assertEquals(
                    0.01,
                    statistic
                            .test(tally, threshold(Relation.GE, bounds.lower()), 0.02)
                            .pValue(),
                    1e-7);
            assertEquals(
                    0.01,
                    statistic
                            .test(tally, threshold(Relation.GE, bounds.upper()), 0.02)
                            .pValue(),
                    1e-7);
        }
    }

    @Test
    void keepsTheSpreadOfLargeValuesWhenTalliesAreJoined() {
        Tally whole = new Tally();
        for (int block = 0; block < 10; block++) {
            Tally part = new Tally();
            for (int i = 0; i < 10; i++) {
                part.add(1e10 + 10 * block + i, 1e10 + 10 * block + i);
            }
            whole.add(part);
        }
        assertEquals(100 * 101 / 12.0, whole.low.variance(), 1e-6);
    }
}
