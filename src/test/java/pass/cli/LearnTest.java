package pass.cli;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LearnTest {
    private static final String PUMP = "examples/traces/pump.pass";
    /** The light shows only whether the count has come round. */
    private static final String LIGHT = """
        dtmc
        module m
          on : bool;
          count : [0..2];
          [] count<2 -> 0.5 : (count'=count+1) & (on'=false) + 0.5 : (count'=0) & (on'=true);
          [] count=2 -> (count'=0) & (on'=true);
        endmodule
        """;

    @TempDir
    Path folder;

    private String file(String text) throws IOException {
        return Files.writeString(Files.createTempFile(folder, "file", ""), text).toString();
    }

    private static String simulate(String model, int runs, int steps) {
        return Invocation.of("simulate", model, "--runs=" + runs, "--steps=" + steps, "--seed=1")
                .out();
    }

    private static String withoutLastColumn(String traces) {
        return traces.lines()
                .map(line -> line.substring(0, line.lastIndexOf(',')))
                .collect(joining("\n"));
    }

    private String learn(String traces, String summary, String option) throws IOException {
        Invocation run = Invocation.of("learn", file(traces), option);
        assertTrue(run.out().lines().findFirst().orElse("").matches("// " + summary + "\\."), run::toString);
        return file(run.out());
    }

    private String learn(String traces, String summary) throws IOException {
        return learn(traces, summary, "--method=auto");
    }

    private static double value(String model, String property) {
        Invocation run = Invocation.of(model, "--json", "--pf", property);
        assertEquals(List.of("\"converged\""), run.fields("status"), run::toString);
        return Double.parseDouble(run.fields("lower").get(0));
    }

    private static void assertClose(String model, String learned, double share, String... properties) {
        for (String property : properties) {
            double exact = value(model, property);
            assertEquals(exact, value(learned, property), share * exact, property);
        }
    }

    @Test
    void aHiddenChainIsFoundFromItsLabels() throws IOException {
        String learned = learn(withoutLastColumn(simulate(PUMP, 100_000, 7)), "5 states, .* by merging");
        assertClose(
                PUMP,
                learned,
                0.02,
                "P=? [ F<=5 @fail ]",
                "P=? [ F<=1 @rattle ]",
                "T=? [ F @repair ]",
                "S=? [ @start ]");
    }

    @Test
    void statesThatDifferOnlyInTheirRatesAreToldApart() throws IOException {
        String model = file("ctmc module m s : [0..2]; [tick] true -> (s=2 ? 3 : 2) : (s'=mod(s+1,3)); endmodule");
        learn(withoutLastColumn(simulate(model, 2000, 8)), "3 states, .* by merging");
    }

    @ParameterizedTest
    @ValueSource(strings = {"count", "merge"})
    void runsThatAreCutOffEarlyGiveUnbiasedRates(String method) throws IOException {
        String model = file("ctmc module m s : [0..1]; [up] s=0 -> 4 : (s'=1); [down] s=1 -> 0.5 : (s'=0); endmodule");
        String learned = learn(simulate(model, 10_000, 2), "2 states, .*", "--method=" + method);
        assertClose(model, learned, 0.04, "T=? [ F s=1 ]", "T=? [ F @down ]");
    }

    @Test
    void theDefaultCountsWholeStatesAndMergesPartialOnes() throws IOException {
        String model = file(LIGHT);
        String traces = simulate(model, 4000, 10);
        String[] properties = {"S=? [ on ]", "P=? [ F<=3 on ]"};
        assertClose(model, learn(traces, "4 states, .* by counting"), 0.02, properties);
        assertClose(model, learn(withoutLastColumn(traces), "4 states, .* by merging"), 0.02, properties);
        learn(withoutLastColumn(traces), "2 states, .* by counting", "--method=count");
    }

    @Test
    void theActionsOfADtmcKeepTheirProbabilities() throws IOException {
        String learned = learn("run,action\n1,win\n2,lose\n3,lose\n4,lose\n", "2 states, .* by merging");
        assertEquals(0.25, value(learned, "P=? [ F action=win ]"), 1e-6);
        assertEquals(1, value(learned, "T=? [ F \"never_left\" ]"), 1e-6);
    }

    @Test
    void countsAreExactAndSeveralStartsGiveARange() throws IOException {
        String learned = learn("run,x\n1,0.5\n1,2\n2,0.5\n2,-1\n3,0.5\n3,2\n4,2\n", "3 states, .* by counting");
        assertEquals(2.0 / 3, value(learned, "P=? [ F x=2 ]"), 1e-6);
        assertEquals(1, value(learned, "filter(max, P=? [ F x=2 ], \"init\")"), 1e-6);
    }

    @Test
    void anyTextBecomesAHarmlessName() throws IOException {
        String learned = learn("""
                run,time,action,state,module,queue length
                1,0,,"x;
                endmodule // ",true,1
                1,0.5,] true -> 9 : true; [,M\u00FCnchen,false,2
                1,1,init,state,false,3
                1,2,F,a b,false,3
                1,3,F,a-b,false,3
                1,4,F,\u6771\u4EAC,false,3
                """, "6 states, .* by counting");
        assertEquals(0.5, value(learned, "T=? [ F state=Munchen & !module_ & queue_length=2 ]"), 1e-6);
        assertEquals(3, value(learned, "T=? [ F state=a_b_2 & @F_ ]"), 1e-5);
        assertEquals(4, value(learned, "T=? [ F state=u6771u4eac ]"), 1e-5);
        assertFalse(Files.readString(Path.of(learned)).contains("9 : true"));
    }

    @Test
    void whatCannotBeLearnedIsSaid() throws IOException {
        assertTrue(
                Invocation.of("learn", file("run,time,x\n1,0,0\n1,0,1\n")).err().contains("gives no rate"));
        assertTrue(
                Invocation.of("learn", file("run,action,x\n1,,0\n1,a,\n")).err().contains("line 3: x has no value"));
        assertTrue(Invocation.of("learn", PUMP).err().contains("has no header with the column run"));
        StringBuilder clockwork = new StringBuilder("run,time,x\n");
        for (int time = 0; time < 500; time++) {
            clockwork.append("1," + time + ",0\n");
        }
        assertTrue(Invocation.of("learn", file(clockwork.toString())).err().contains("not exponential"));
    }
}
