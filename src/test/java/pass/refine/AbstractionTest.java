package pass.refine;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import pass.check.Answer;
import pass.check.Checker;
import pass.check.Engine;
import pass.check.Listener;
import pass.check.Settings;
import pass.model.Bounds;
import pass.model.Budget;
import pass.model.Rational;
import pass.model.Tolerance;
import pass.syntax.Inputs;
import pass.syntax.Instance;
import pass.syntax.Source;

/** Small infinite models whose values are derived in the comments. */
class AbstractionTest {
    private static final Settings ABSTRACTION =
            Settings.DEFAULT.withEngine(Engine.ABSTRACTION).withExactLimit(4);

    @ParameterizedTest
    @EnumSource
    void everyStrategyConvergesWithoutShortcuts(RefinementStrategy strategy) {
        Settings settings = refiningBy(strategy);
        // Six successes in a row, from any y.
        assertValue(1, 64, settings, """
                dtmc module m x : int; y : int; lost : bool;
                [] !lost & x<y+6 -> 0.5 : (x'=x+1) + 0.5 : (lost'=true); endmodule
                init x=y & !lost endinit filter(max, P=? [F x>=y+6], "init")""");
        // Four safe steps of 0.3 pass 1, at 0.9 each; two bold ones of 0.5 reach it, at 0.5 each.
        String mdp = """
                mdp module m x : double init 0; lost : bool;
                [] !lost & x<1 -> 0.9 : (x'=x+0.3) + 0.1 : (lost'=true);
                [] !lost & x<1 -> 0.5 : (x'=x+0.5) + 0.5 : (lost'=true); endmodule
                """;
        assertValue(6561, 10_000, settings, mdp + "Pmax=? [F x>=1]");
        // The worst is safe, bold, bold.
        assertValue(9, 40, settings, mdp + "Pmin=? [F x>=1]");
        // Each of the levels 0 to 4 is paid for twice on average.
        assertValue(20, 1, settings, """
                dtmc module m x : int init 0; [] true -> 0.5 : (x'=x+1) + 0.5 : true; endmodule
                rewards true : x; endrewards R=? [F x=5]""");
        // Three arrivals in a row win the race, at 2/3 each.
        assertValue(8, 27, settings, """
                ctmc module m x : int init 0; lost : bool;
                [] !lost -> 2 : (x'=x+1); [] !lost -> 1 : (lost'=true); endmodule P=? [F x>2]""");
    }

    @ParameterizedTest
    @EnumSource
    void aSpuriousFaultIsRefinedAwayAndARealOneIsReported(RefinementStrategy strategy) {
        String model = """
                dtmc module m x : int init 0; y : [0..%d] init 0; done : bool;
                [] !done & x<20 -> 0.5 : (x'=x+1) & (y'=y+2) + 0.5 : (done'=true); endmodule P=? [F x=20]""";
        assertValue(1, 1 << 20, refiningBy(strategy), model.formatted(40));
        assertFailure("y would become 40", refiningBy(strategy), model.formatted(39));
    }

    @Test
    void aFaultTooUnlikelyToMoveTheBoundsIsReported() {
        assertFailure("division by zero", Settings.DEFAULT, """
                dtmc module m x : int init 0; y : double; done : bool;
                [] !done -> 0.5 : (x'=x+1) & (y'=1/(x-5000)) + 0.5 : (done'=true); endmodule P=? [F done]""");
    }

    @ParameterizedTest
    @EnumSource
    void aNegativeCycleOfTheAbstractionAloneIsNoError(RefinementStrategy strategy) {
        String model = """
                mdp module m x : int init 0;
                [slow] x<100 -> 0.5 : (x'=x+1) + 0.5 : true; [fast] x<100 -> (x'=x+1); endmodule
                rewards [slow] true : -1; endrewards
                """;
        Settings settings = ABSTRACTION.withRefinement(ABSTRACTION.refinement().withStrategy(strategy));
        assertValue(-200, 1, settings, model + "Rmin=? [F x=100]");
        assertValue(0, 1, settings, model + "Rmax=? [F x=100]");
        Answer answer = check(settings, model + "R>=-200 [F x=100]", 60);
        assertEquals(true, assertInstanceOf(Answer.Verdict.class, answer).holds());
    }

    @Test
    void aCellThatEndsBeyondTheLongsIsNotEndless() {
        assertValue(
                1, 1, ABSTRACTION, "dtmc module m x : int; [] x>=0 & x<1e20 -> (x'=x+1); endmodule P=? [F x>=1e20]");
        assertValue(
                1, 1, ABSTRACTION, "dtmc module m x : int; [] x<=0 & x>-1e20 -> (x'=x-1); endmodule P=? [F x<=-1e20]");
    }

    @Test
    void aRealNegativeCycleIsAnError() {
        assertFailure("again and again", ABSTRACTION, """
                mdp module m x : int init 0; [stay] x=7 -> true; [] x<20 -> (x'=x+1); endmodule
                rewards [stay] true : -1; endrewards Rmin=? [F x=20]""");
    }

    @Test
    void aPowerOrLogarithmThatItsGuardSkipsNeedsNoValue() {
        String model = """
                dtmc module m x : int init 0; k : [0..2];
                [] k<2 -> 0.5 : (k'=k+1) + 0.5 : (x'=x+1); endmodule
                """;
        // Two rises of x before the second of k: it is a fair race.
        assertValue(1, 2, ABSTRACTION, model + "P=? [F k>0 & x>pow(2, k-1)]");
        // One rise of x before the second of k.
        assertValue(3, 4, ABSTRACTION, model + "P=? [F k>0 & x>floor(log(k, 2))]");
    }

    @Test
    void aRunToAFaultStartsWhereInitHasAValue() {
        assertValue(1, 1, ABSTRACTION, """
                dtmc module m x : int; y : double; done : bool; [] !done -> (y'=1/x) & (done'=true); endmodule
                init 1/x<1 & y=0 & !done endinit P=? [F done]""");
    }

    @Test
    void aFaultInInitIsLocatedThere() {
        assertFailure("model:2:", Settings.DEFAULT, """
                dtmc module m x : [-3..3]; [] true -> true; endmodule
                init 1/x<1 endinit
                P=? [F x>0]""");
    }

    @Test
    void theTimeLimitEndsAnExponentialNumberOfTuplesOrInitialStates() {
        String goal = " P=? [F " + join("&", i -> "x" + i + ">5") + "]";
        String variables = "dtmc module m " + join(" ", i -> "x" + i + " : double;");
        String step = " [] true -> " + join("&", i -> "(x" + i + "'=x" + i + "+0.3)") + "; endmodule ";
        String tied = "init " + join("|", i -> "x0<x" + i) + " endinit";
        for (String init : List.of("", tied)) {
            Answer answer = check(ABSTRACTION, variables + step + init + goal, 0.3);
            assertEquals(
                    "the time limit was reached",
                    assertInstanceOf(Answer.Value.class, answer).shortfall());
        }
    }

    private static String join(String separator, IntFunction<String> part) {
        return IntStream.range(0, 40).mapToObj(part).collect(Collectors.joining(separator));
    }

    private static Settings refiningBy(RefinementStrategy strategy) {
        return ABSTRACTION.withRefinement(
                ABSTRACTION.refinement().withStrategy(strategy).withShortcuts(false));
    }

    private static void assertValue(long numerator, long denominator, Settings settings, String text) {
        Answer answer = check(settings, text, 60);
        String context = answer + " for\n" + text;
        Answer.Value value = assertInstanceOf(Answer.Value.class, answer, context);
        Rational exact = Rational.of(numerator, denominator);
        Bounds bounds = value.bounds();
        assertNull(value.shortfall(), context);
        assertTrue(Tolerance.DEFAULT.isMetBy(bounds), context);
        assertTrue(bounds.lower() <= exact.roundDown() && exact.roundUp() <= bounds.upper(), context);
    }

    private static void assertFailure(String expected, Settings settings, String text) {
        String message = assertInstanceOf(Answer.Failure.class, check(settings, text, 60), text)
                .message();
        assertTrue(message.contains(expected), message);
    }

    private static Answer check(Settings settings, String text, double seconds) {
        Instance instance =
                Inputs.parse(List.of(new Source("model", text)), List.of()).instantiate(Map.of());
        return new Checker(instance.program(), settings, Listener.SILENT)
                .check(
                        instance.properties().get(0),
                        new Budget(seconds, Runtime.getRuntime().maxMemory(), 1));
    }
}
