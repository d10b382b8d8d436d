package pass.counter;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import pass.check.Answer;
import pass.check.Engine;
import pass.counter.CounterPrograms.Shape;
import pass.model.Bounds;

/** For a long run: {@code ./mvnw test -Dtest=RandomCountersTest -Dcounters.count=1000 -Dcounters.seed=7}. */
class RandomCountersTest {
    private static final long FIRST_SEED = Long.getLong("counters.seed", 1);
    private static final long COUNT = Long.getLong("counters.count", 10);

    @ParameterizedTest
    @CsvSource({"ONE_WAY, policies", "TWO_WAY, halving", "FAMILY, policies"})
    void everyRoundAgreesWithTheModelWrittenOut(Shape shape, String method) {
        int used = 0;
        for (long seed = FIRST_SEED; seed < FIRST_SEED + COUNT; seed++) {
            String text = new CounterPrograms(shape, seed).text(false);
            Answer.Value exact = Run.of(text, Engine.EXPLICIT).value();
            Run run = Run.brief(text);
            for (Bounds round : run.rounds()) {
                Bounds both = round.intersect(exact.bounds());
                assertTrue(both.lower() <= both.upper(), () -> round + " misses " + exact.bounds() + " in\n" + text);
            }
            used += run.used(method) ? 1 : 0;
        }
        assertTrue(used > 0, "no program was solved by " + method);
    }

    /** With an end far out, nearly all runs that would come back still do. */
    @ParameterizedTest
    @CsvSource({"return", "escape"})
    void certificatesAgreeWithAFarEnd(String certificate) {
        int used = 0;
        for (long seed = FIRST_SEED; seed < FIRST_SEED + 2 * COUNT; seed++) {
            CounterPrograms program = new CounterPrograms(Shape.OPEN, seed + certificate.hashCode());
            Run run = Run.brief(program.text(false));
            Bounds found = run.value().bounds();
            Bounds capped = Run.of(program.text(true), Engine.EXPLICIT).value().bounds();
            // A reward is infinite as soon as a run can get to the far end.
            boolean isComparable = Double.isFinite(capped.lower());
            assertTrue(
                    !isComparable
                            || (found.lower() <= capped.upper() * 1.01 + 0.01
                                    && capped.lower() * 0.99 - 0.01 <= found.upper()),
                    () -> found + " is far from " + capped + " in\n" + program.text(false));
            used += run.used(certificate) ? 1 : 0;
        }
        assertTrue(used > 0, "no program needed a certificate that runs " + certificate);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '#',
            value = {
                // The ruin problem: (q/p)^x, x/(q-p), and its sum of levels.
                "dtmc # x:int init 4; [] x>0 -> 0.75:(x'=x+1) + 0.25:(x'=x-1); # P=? [F x=0] # 0.012345679012345678 # escape",
                "dtmc # x:int init -4; [] x<0 -> 0.25:(x'=x-1) + 0.75:(x'=x+1); # T=? [F x=0] # 8 # return",
                "dtmc # x:int init 4; [] x>0 -> 0.25:(x'=x+1) + 0.75:(x'=x-1); # R=? [F x=0] # 24 # return",
                "dtmc # x:int init 4; [] x>0 -> 0.51:(x'=x+1) + 0.49:(x'=x-1); # T=? [F x=0] # Infinity # escape",
                "dtmc # x:int init 9; b:bool; [] x>0&b -> 0.3:(x'=x+1)&(b'=!b) + 0.7:(b'=!b);"
                        + " [] x>0&!b -> 0.3:(x'=x-1)&(b'=!b) + 0.7:(b'=!b); # P=? [F x=0] # 1 # almost surely",
                "mdp # x:int init 2; [] x>0 -> 0.5:(x'=x+1) + 0.5:(x'=x-1); [] x>0 -> 0.8:(x'=x+1) + 0.2:(x'=x-1);"
                        + " # Pmin=? [F x=0] # 0.0625 # one scheduler",
                "dtmc # x:int init 300000000000; [] x>0&x<1000000000000 -> 0.5:(x'=x+1000) + 0.5:(x'=x-1000);"
                        + " # P=? [F x=0] # 0.7 # halving",
                "dtmc # x:int init 0; [] x<3000000000 -> 0.5:(x'=x+3) + 0.5:true; # R=? [F x>=3000000000] # 2999999997000000000 # halving",
                "mdp # x:int init 4000000000; [] x>0 -> true; [] x>0 -> 0.5:(x'=x-2) + 0.5:true; [] x>0 -> 0.8:(x'=x-2) + 0.2:true;"
                        + " # Tmin=? [F x=0] # 2500000000 # policies",
                // Gambling takes 500,000 steps from any level, so it is best on all but the last 500,000.
                "mdp # x:int init 700000; [] x>0 -> (x'=x-1); [] x>0 -> 0.000002:(x'=0) + 0.999998:true;"
                        + " # Tmin=? [F x=0] # 500000 # policies",
                "mdp # x:int init 0; y:[0..2]; [] y=0&x<1000000000 -> (x'=x+1); [] y=0&x<1000000000 -> 0.5:(x'=x+2) + 0.5:true;"
                        + " [] y=0&x>=1000000000 -> 0.3:(y'=1) + 0.7:(y'=2); # Pmin=? [F y=1] # 0.3 # progress",
            })
    void eachMethodGivesTheClosedForm(String kind, String module, String property, double value, String method) {
        Run run = Run.of(
                kind + " module m " + module + " endmodule rewards true : x; endrewards " + property,
                Engine.ABSTRACTION);
        Bounds bounds = run.value().bounds();
        assertNull(run.value().shortfall());
        assertTrue(bounds.lower() <= Math.nextUp(value) && Math.nextDown(value) <= bounds.upper(), bounds::toString);
        assertTrue(run.used(method), run.details()::toString);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '#',
            value = {
                // A scheduler may idle, or undo the progress.
                "[] y=0&x<1000000000 -> (x'=x+1); [] y=0 -> true;",
                "[] y=0&x<1000000000 -> (x'=x+1); [] y=0&x>0 -> (x'=x-1);",
            })
    void progressIsNotAssumedWhereARunCanStall(String commands) {
        String text = "mdp module m x:int init 0; y:[0..1]; " + commands
                + " [] x>=1000000000 -> (y'=1); endmodule Pmin=? [F y=1]";
        List<Bounds> rounds = Run.brief(text).rounds();
        assertEquals(0, rounds.get(rounds.size() - 1).lower());
    }
}
