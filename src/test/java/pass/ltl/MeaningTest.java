package pass.ltl;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import pass.check.Answer;
import pass.check.Engine;
import pass.check.Listener;

class MeaningTest {
    private static final List<Engine> PROVING = List.of(Engine.AUTO, Engine.ABSTRACTION, Engine.EXPLICIT);

    /** Ends in a deadlock. */
    private static final String LINE = """
            dtmc
            module m s : [0..2]; [go] s=0 -> (s'=1); [] s=1 -> 1/2:true + 1/2:(s'=2); endmodule
            rewards "r" true : 1; [go] true : 10; [] true : 100; endrewards
            rewards "debt" s=0 : 3; s>0 : -1; endrewards
            rewards "thirds" true : (s+1)/3; endrewards
            rewards "odd" true : 1/(s+1); endrewards
            """;

    private static final String CLIMB = """
            dtmc
            module m x : int init 0; d : bool; [up] !d -> 1/2:(x'=x+1) + 1/4:(x'=0) + 1/4:(d'=true); endmodule
            """;

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            R=? [ s=0 ];                              0; 1
            R=? [ X true ];                           11; 1
            R=? [ !(X false) ];                       11; 1
            R=? [ s=0 | (X true) ];                   0; 1
            R=? [ (X X true) U s=0 ];                 0; 1
            R=? [ F (s=1 & (X s=2)) ];                213; 1
            R=? [ F (s=2 & (X X s=2)) ];              215; 1
            R=? [ F>=2 true ];                        112; 1
            P=? [ X @go ];                            1; 1
            P=? [ F (s=2 & @go) ];                    0; 1
            P=? [ F^{rew{"r"}<=112} s=2 ];            1; 2
            P=? [ F^{rew{"r"}<112} s=2 ];             0; 1
            P=? [ F^{rew{"r"}=114} s=2 ];             1; 2
            P=? [ F^{rew{"debt"}<=0, steps<=4} s=2 ]; 7; 8
            P=? [ F^{rew{"thirds"}<=5/3} s=2 ];       3; 4
            P=? [ G^{rew{"thirds"}<=5/3} s<2 ];       1; 4
            """)
    void bothEnginesAgreeWithTheDefinitions(String property, int numerator, int denominator) {
        for (Engine engine : PROVING) {
            new Checks(LINE, engine).value(property, BigFraction.of(numerator, denominator));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            R=? [ F G s=2 ];                      not co-safe
            R=? [ s=0 W s=1 ];                    not co-safe
            P=? [ F @stop ];                      unknown action 'stop'
            P=? [ X F^{rew{"r"}<=3} s=2 ];        not supported here
            P=? [ F^{rew{"odd"}<=3} s=2 ];        whole multiple
            """)
    void refusalsSayWhy(String property, String reason) {
        for (Engine engine : PROVING) {
            String message = new Checks(LINE, engine).failure(property);
            assertTrue(message.contains(reason), message);
        }
    }

    @Test
    void aRefusalComesBeforeAnEndlessModelIsExplored() {
        Checks checks = new Checks(CLIMB, Engine.EXPLICIT);
        assertTrue(checks.failure("T=? [ G P>0 [ F x=3 ] ]").contains("not co-safe"));
    }

    @Test
    void continuousTimeIsNotCounted() {
        Checks checks = new Checks(LINE.replace("dtmc", "ctmc"), Engine.AUTO);
        assertTrue(checks.failure("P=? [ X F<=1 s=2 ]").contains("not supported"));
        assertTrue(checks.failure("P=? [ F^{rew{\"r\"}<=1} s=2 ]").contains("not supported"));
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "SIMULATION")
    void aStateWhoseRatesAreZeroStillTakesSteps(Engine engine) {
        Checks checks = new Checks("ctmc module m s : [0..1]; [go] true -> 1-s : (s'=1); endmodule", engine);
        checks.value("P=? [ X X X (s=1 & !@go) ]", BigFraction.ONE);
    }

    @Test
    void infiniteModelsTakeHugeBounds() {
        Checks checks = new Checks(CLIMB, Engine.AUTO);
        checks.value("P=? [ (F x=2) & (F (d & x=0)) ]", BigFraction.of(1, 10));
        Answer.Value value = assertInstanceOf(Answer.Value.class, checks.answer("P=? [ F<=1000000000000 x=3 ]"));
        assertEquals(2.0 / 9, value.bounds().lower(), 1e-6);
        assertEquals(2.0 / 9, value.bounds().upper(), 1e-6);
    }

    @Test
    void tinyValuesKeepTheirDigitsInBothDirections() {
        Checks checks = new Checks("""
                mdp module m s : [0..3];
                [] s=0 -> 1e-30:(s'=1) + 1-1e-30:(s'=3); [] s=0 -> 2e-30:(s'=1) + 1-2e-30:(s'=3);
                [] s=1 | s=2 -> (s'=3-s); endmodule
                """, Engine.AUTO);
        BigFraction tiny = BigFraction.of(1, 10).pow(30);
        checks.value("Pmin=? [ G F s=2 ]", tiny);
        checks.value("Pmax=? [ G F s=2 ]", tiny.multiply(2));
        checks.verdict("P>=1 [ F G s=3 ]", false);
        checks.verdict("P<1 [ F G s=3 ]", true);
    }

    @Test
    void filtersOverInitialStatesStartBeforeAnyAction() {
        Checks checks = new Checks("dtmc module m s : [0..1]; [flip] true -> (s'=1-s); endmodule", Engine.AUTO);
        checks.verdict("filter(exists, @flip, \"init\")", false);
        checks.verdict("P>=1 [ F (@flip & \"init\") ]", true);
        checks.value("S=? [ @flip & s=1 ]", BigFraction.of(1, 2));
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "SIMULATION")
    void faultsAreReportedWithoutTheMonitor(Engine engine) {
        Checks checks = new Checks(
                "dtmc module m s : [0..2]; [] true -> (s'=s+1); endmodule rewards \"r\" true : 1; endrewards", engine);
        String message = checks.failure("P=? [ F^{rew{\"r\"}<=9} s<0 ]");
        assertTrue(message.contains("s would become 3") && message.contains("state: (s=2)"), message);
        assertFalse(message.contains("#"), message);
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "SIMULATION")
    void deadlocksAreStillReported(Engine engine) {
        List<String> notes = new ArrayList<>();
        new Checks(LINE, engine).answer("P=? [ G (s=2 => (X !@go)) ]", new Listener() {
            @Override
            public void note(String line) {
                notes.add(line);
            }
        });
        assertTrue(notes.toString().contains("the label \"deadlock\""), notes.toString());
    }

    @Test
    void manyFairnessConditionsNeedNoLargeAutomaton() {
        Checks ring = new Checks(
                "mdp module m s : [0..19]; [] true -> (s'=mod(s+1,20)); [] s=5 -> true; endmodule", Engine.AUTO);
        String formula = IntStream.range(0, 10)
                .mapToObj(i -> "((G F s=" + i + ") => (G F s=" + (10 + i) + "))")
                .collect(joining(" & "));
        ring.value("Pmax=? [ " + formula + " ]", BigFraction.ONE);
        ring.value("Pmin=? [ " + formula + " ]", BigFraction.ZERO);
    }

    @Test
    void anAutomatonThatExplodesGivesAReason() {
        String formula = IntStream.range(0, 30)
                .mapToObj(i -> "((F s=" + (10 + i) + ") | (G s!=" + (50 + i) + "))")
                .collect(joining(" & "));
        Answer answer = new Checks(LINE, Engine.AUTO).answer("P=? [ " + formula + " ]");
        assertTrue(String.valueOf(assertInstanceOf(Answer.Value.class, answer).shortfall())
                .contains("too large"));
    }
}
