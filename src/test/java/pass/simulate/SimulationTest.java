package pass.simulate;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static pass.simulate.Sampling.bounds;
import static pass.simulate.Sampling.covers;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import pass.check.Answer;
import pass.check.Listener;
import pass.model.Bounds;
import pass.model.Budget;

class SimulationTest {
    /** Overlapping guards, in a synchronisation too; weights that vary and that vanish; a deadlock. */
    private static final String MODULES = """
        module a
          x : [0..4];
          [go] x<4 -> 0.3 : (x'=x+1) + 0.7 : true;
          [go] x<3 -> (x'=x+2);
          [] x>0 & x<4 -> x/3 : (x'=x-1) + 1-x/3 : (x'=4);
        endmodule
        module b
          y : [0..2];
          [go] y<2 -> 0.5 : (y'=y+1) + 0.5 : (y'=0);
          [go] y=0 -> (y'=2);
          [back] y=2 & x<4 -> (y'=0);
        endmodule
        rewards
          x>1 : x/8; [go] true : 0.1; [back] x=2 : 0.5;
        endrewards
        """;

    private static final Sampling DISCRETE = new Sampling("dtmc " + MODULES);
    private static final Sampling CONTINUOUS = new Sampling("ctmc " + MODULES.replace("<3 -> (", "<3 -> 2.5 : ("));
    private static final Sampling WALK = new Sampling("""
        dtmc module m x : [0..6] init 3; [] x>0 & x<6 -> 0.5 : (x'=x-1) + 0.5 : (x'=x+1); endmodule""");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "P=? [ F x=4 & y=2 ]", "P=? [ y<2 U<=3 x>=2 ]", "P=? [ F[2,3] x=1 ]", "P=? [ G<=2 x<3 ]",
                        "P=? [ X y=2 ]",
                "P=? [ G x!=3 ]", "P=? [ F (x=1 & (X x=3)) ]", "P=? [ F G y=0 ]", "P=? [ F>=2 y=2 ]", "P=? [ F @back ]",
                "1 - P=? [ F \"deadlock\" & y=1 ]", "R=? [ I=2 ]", "R=? [ C<=3 ]", "R=? [ F x>2 ]",
                        "T=? [ F y=2 | x=4 ]",
                "R=? [ F x=1 ]", "R=? [ X F x>2 ]", "R=? [ C<=0 ]", "R=? [ I=0 ]"
            })
    void agreesWithTheExplicitEngine(String property) {
        DISCRETE.assertAgrees(property);
        CONTINUOUS.assertAgrees(property);
    }

    @ParameterizedTest
    @ValueSource(strings = {"R=? [ F x=4 ]", "P=? [ F P>0.7 [ X x=4 ] ]", "P>0.2 [ F x=3 ]"})
    void givesTheSameAnswerOnAnyNumberOfThreads(String property) {
        Answer alone = CONTINUOUS.answer(property, 1);
        assertInstanceOf(Answer.Sampled.class, alone);
        assertEquals(alone, CONTINUOUS.answer(property, 2));
        assertEquals(alone, CONTINUOUS.answer(property, 7));
        Sampling reseeded = new Sampling(CONTINUOUS.model(), 0.04, new SimulationOptions(0.9999, 2, null, null));
        assertNotEquals(Sampling.estimateOf(alone), reseeded.estimate(property));
    }

    @Test
    void runsThatAreCutOffWidenTheInterval() {
        Estimate estimate = WALK.with(null, 3L).estimate("P=? [ F x=6 ]");
        assertTrue(covers(estimate, 0.125) && covers(estimate, 1), estimate::toString);
        assertNotNull(estimate.shortfall());
        assertEquals(
                Truth.UNKNOWN, WALK.with(null, 3L).decision("P<0.6 [ F x=6 ]").verdict());
        Bounds steps = bounds(WALK.with(null, 3L).estimate("T=? [ F x=0 | x=6 ]"));
        assertEquals(Double.POSITIVE_INFINITY, steps.upper());
        assertTrue(2.9 < steps.lower() && steps.lower() <= 3, steps::toString);
    }

    @Test
    void seesThatAStateWithSeveralLoopsIsNeverLeft() {
        new Sampling(
                        "dtmc module m x : [0..2]; [] x=0 -> 0.4 : (x'=1) + 0.6 : (x'=2); [] x=1 -> 0.5 : true + 0.5 : (x'=x);"
                                + " [] x=1 -> 0.99 : true + 0 : (x'=2) + 0.01 : true; endmodule")
                .assertEstimates(0.6, "P=? [ F x=2 ]");
        new Sampling("dtmc module m x : bool; [] !x -> 0.99 : true + 0.01 : (x'=true); endmodule")
                .assertEstimates(1, "P=? [ F x ]");
    }

    @Test
    void seesThatARunIsTrappedAwayFromItsGoal() {
        String ring = """
            dtmc
            module a s : [0..2]; [] s=0 -> 0.3 : (s'=1) + 0.7 : (s'=2); [turn] s=2 -> true; endmodule
            module b x : [0..9]; [turn] true -> 0.5 : (x'=mod(x+1, 10)) + 0.5 : (x'=mod(x+3, 10)); endmodule
            """;
        new Sampling(ring, 0.1, WALK.options()).assertEstimates(0.3, "P=? [ F s=1 ]");
        new Sampling(ring, 0.1, WALK.options()).assertEstimates(Double.POSITIVE_INFINITY, "T=? [ F s=1 ]");
        // A way out is no trap, however unlikely it is.
        Sampling leaky = new Sampling(ring.replace("s=2 -> true", "s=2 -> 1-1e-30 : true + 1e-30 : (s'=1)"));
        assertTrue(covers(leaky.with(100L, 5000L).estimate("P=? [ F s=1 ]"), 1));
    }

    @Test
    void runsThatAllAgreeDoNotMakeARewardLookCertain() {
        new Sampling("ctmc module m x : bool; [a] !x -> (x'=true); endmodule rewards [a] true : 1; endrewards")
                .assertEstimates(1 - Math.exp(-12), "R=? [ C<=12 ]");
    }

    @Test
    void saysWhereARewardHasNoGuarantee() {
        assertTrue(DISCRETE.estimate("R=? [ C<=3 ]").isGuaranteed());
        assertTrue(CONTINUOUS.estimate("R=? [ I=1 ]").isGuaranteed());
        assertFalse(CONTINUOUS.estimate("R=? [ C<=1 ]").isGuaranteed());
        assertFalse(DISCRETE.estimate("R=? [ F x>2 ]").isGuaranteed());
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
        P>=0.4 [ F x=6 ]; TRUE
        P>0.6 [ F x=6 ]; FALSE
        P>=0.5 [ F x=6 ]; UNKNOWN
        P=? [ F x=6 ] < 0.6; TRUE
        P>0 [ F x=6 ]; TRUE
        P>=1 [ F x=6 ]; FALSE
        P>=1 [ F x=6 | x=0 ]; UNKNOWN
        P<0.001 [ F<=2 x=6 ]; TRUE
        T<10 [ F x=6 | x=0 ]; TRUE
        T<10 [ F x=6 ]; FALSE
        x=3 & !P>0.6 [ F x=6 ]; TRUE
        P>=0.5 [ F x=6 ] | P<0.2 [ X x=5 ]; TRUE
        P>0.3 [ X P>0.6 [ F x=6 ] ]; TRUE
        """)
    void testsThresholds(String property, Truth verdict) {
        assertEquals(verdict, WALK.decision(property).verdict());
    }

    @Test
    void anInnerUnknownCountsAgainstTheOuterClaim() {
        // After two steps x is 1, 3 or 5. At 3, which has the probability 1/2, the inner value equals its threshold.
        String path = " [ X X P>=0.5 [ F x=6 ] ]";
        Estimate estimate = WALK.estimate("P=?" + path);
        assertTrue(covers(estimate, 0.25) && covers(estimate, 0.75), estimate::toString);
        assertEquals(Truth.TRUE, WALK.decision("P>=0.15" + path).verdict());
        assertEquals(Truth.UNKNOWN, WALK.decision("P>=0.6" + path).verdict());
        assertEquals(Truth.UNKNOWN, WALK.decision("P<=0.4" + path).verdict());
        assertEquals(Truth.FALSE, WALK.decision("P>=0.85" + path).verdict());
    }

    @Test
    void samplesEachInitialState() {
        Sampling sampling = new Sampling(WALK.model().replace("init 3", "") + " init x=2 | x=3 endinit");
        Estimate range = sampling.estimate("P=? [ F x=6 ]");
        assertTrue(range.isRange() && covers(range, 1.0 / 3) && covers(range, 0.5), range::toString);
        sampling.assertEstimates(1.0 / 3, "filter(min, P=? [ F x=6 ], \"init\")");
        assertEquals(Truth.FALSE, sampling.decision("P>0.42 [ F x=6 ]").verdict());
        assertEquals(
                Truth.TRUE,
                sampling.decision("filter(exists, P>0.42 [ F x=6 ], \"init\")").verdict());
    }

    @Test
    void anInterruptionGivesTheEstimateSoFar() {
        Budget budget = Sampling.budget(2);
        Listener impatient = new Listener() {
            @Override
            public void sampled(Estimate estimate) {
                if (estimate.work().runs() > 10_000) {
                    budget.interrupt();
                }
            }
        };
        Sampling endless = new Sampling(WALK.model(), 1e-9, WALK.options());
        Estimate estimate = Sampling.estimateOf(endless.answer("P=? [ F x=6 ]", endless.settings(), impatient, budget));
        assertEquals("interrupted", estimate.shortfall());
        assertTrue(covers(estimate, 0.5) && bounds(estimate).width() < 0.06, estimate::toString);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
        dtmc # [] true -> (x'=x+1); # outside its range
        dtmc # [] x<2 -> (x'=x+1); [] x=2 -> 0.5 : true + 0.4 : true; # sum to 0.9
        dtmc # [] x<3 -> 1-x : (x'=x+2) + x : (x'=x+2); # is negative
        ctmc # [] true -> 1/(2-x) : (x'=x+1); # division by zero
        dtmc # [] 1/(2-x)>0 -> (x'=x+1); # division by zero
        dtmc # [] true -> (x'=x+1) & (r'=1/(r-1)+2); # division by zero
        dtmc # [] true -> (x'=x+1) & (n'=n*n); # 64 bits
        dtmc # [] true -> (x'=x+1); endmodule invar x<2 endinvar module k # invariant
        dtmc # [a] true -> (g'=1); endmodule module k [a] true -> (g'=2); # differently
        """)
    void reportsFaultsAsTheExplicitEngineDoes(String kind, String commands, String problem) {
        Sampling sampling =
                new Sampling(kind + " global g : [0..2]; module m x : [0..3]; r : double; n : int init 100000; "
                        + commands + " endmodule");
        String message = sampling.failure("P=? [ F x=3 & n=0 & r=7 ]");
        assertTrue(message.contains(problem), message);
        Answer exact = sampling.exactly("P=? [ F x=3 & n=0 & r=7 ]");
        String expected = assertInstanceOf(Answer.Failure.class, exact).message();
        assertEquals(expected.replaceFirst("n would become (\\d+), which", "the value $1"), message);
    }

    @Test
    void showsTheSamePathToAFaultOnAnyNumberOfThreadsAndThroughNestedRuns() {
        Sampling sampling =
                new Sampling("dtmc module m x : [0..9]; [] true -> 0.6 : (x'=0) + 0.4 : (x'=x+1); endmodule");
        assertEquals(
                new Answer.Failure(sampling.failure("P=? [ G<=20 x>=0 ]")), sampling.answer("P=? [ G<=20 x>=0 ]", 5));
        String nested = new Sampling("dtmc module m x : [0..3]; [] true -> (x'=x+1); endmodule")
                .failure("P=? [ X P>0.5 [ G<=9 x>=0 ] ]");
        assertTrue(nested.contains("state: (x=3)") && nested.contains("path: 3 steps from (x=0)"), nested);
    }

    @Test
    void aFaultAfterThePropertyIsDecidedIsNone() {
        Sampling sampling = new Sampling("dtmc module m x : [0..2]; [] 1/(2-x)>0 -> (x'=x+1); endmodule");
        sampling.assertEstimates(1, "P=? [ F x=2 ]");
        sampling.assertEstimates(1, "P=? [ G<=2 x<3 ]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
        mdp # Pmax=? [ F x=4 ] # neither Pmin nor Pmax
        dtmc # S=? [ x=4 ] # long-run
        dtmc # R=? [ C ] # total rewards
        dtmc # R=? [ F G x=4 ] # co-safe
        ctmc # R=? [ F>=1 x=4 ] # by a step
        dtmc # E [ F x=4 ] # E and A
        dtmc # filter(max, P=? [ F x=4 ], x=1) # reachable states
        dtmc # P=? [ F x=4 ] / P=? [ F x=3 ] # arithmetic
        ctmc # P=? [ F G<=1 x=1 ] # inside another
        """)
    void refusesWithTheReason(String kind, String property, String reason) {
        String message = new Sampling(kind + " " + MODULES).failure(property);
        assertTrue(message.contains(reason), message);
    }
}
