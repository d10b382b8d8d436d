package pass.check;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import pass.model.Bounds;
import pass.model.Budget;
import pass.model.Tolerance;
import pass.syntax.Inputs;
import pass.syntax.Instance;
import pass.syntax.Source;

class GamesTest {
    /** The guest bets or passes; the host passes back, or lets the guest toss a better coin. 2 wins and 3 loses. */
    private static final String TABLE = """
            smg
            player guest [bet], [pass] endplayer
            player host [back], [allow] endplayer
            module table
              s : [0..3];
              [bet]   s=0 -> 1/4 : (s'=2) + 3/4 : (s'=3);
              [pass]  s=0 -> (s'=1);
              [back]  s=1 -> (s'=0);
              [allow] s=1 -> 2/3 : (s'=2) + 1/3 : (s'=3);
              []      s>1 -> true;
            endmodule
            rewards "fee" [bet] true : 3; [allow] true : 5; endrewards
            rewards "wait" s=1 : 1; endrewards
            rewards "debt" [bet] true : -1; endrewards
            """;
    /** Each further round adds 1 to the pot, and loses it with 1/5. The best is to play four. */
    private static final String POT = """
            smg
            player gambler [more], [stop] endplayer
            player house endplayer
            module pot
              s : [0..2];
              [more] s=0 -> 4/5 : true + 1/5 : (s'=2);
              [stop] s=0 -> (s'=1);
            endmodule
            rewards [more] true : 1; endrewards
            """;
    /** At n=3, both modules write g. */
    private static final String WRITERS = """
            global g : [0..9];
            module a n : int; [step] n<3 -> (n'=n+1); [both] n=3 -> (g'=n) & (n'=4); endmodule
            module b [both] true -> 1/2 : (g'=%s) + 1/2 : true; endmodule
            """;

    private static Answer check(String text, Engine engine) {
        Instance instance =
                Inputs.parse(List.of(new Source("game", text)), List.of()).instantiate(Map.of());
        Settings settings = Settings.DEFAULT.withEngine(engine).withExactLimit(engine == Engine.ABSTRACTION ? 0 : 256);
        return new Checker(instance.program(), settings, new Listener() {})
                .check(instance.properties().get(0), Budget.unlimited());
    }

    private static void assertValue(double expected, Answer answer) {
        Answer.Value value = assertInstanceOf(Answer.Value.class, answer, answer::toString);
        Bounds bounds = value.bounds();
        assertNull(value.shortfall());
        assertTrue(
                bounds.lower() <= Math.nextUp(expected) && Math.nextDown(expected) <= bounds.upper(), bounds::toString);
        assertTrue(Tolerance.DEFAULT.isMetBy(bounds), bounds::toString);
    }

    private static void assertFailure(Answer answer, String... parts) {
        String message = assertInstanceOf(Answer.Failure.class, answer).message();
        for (String part : parts) {
            assertTrue(message.contains(part), message);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            <<guest>> Pmax=? [ F s=2 ] # 0.25
            <<2>> Pmin=? [ F s=2 ] # 0.25
            <<host>> Pmax=? [ F s=2 ] # 0.25
            <<*>> Pmax=? [ F s=2 ] # 0.6666666666666666
            Pmax=? [ F s=2 ] # 0.6666666666666666
            <<>> Pmax=? [ F s=2 ] # 0
            <<guest>> Pmax=? [ G s!=3 ] # 0.6666666666666666
            <<guest>> Pmax=? [ s<2 W s=2 ] # 0.6666666666666666
            <<guest>> Pmax=? [ s=2 R s!=3 ] # 0.6666666666666666
            <<guest>> Pmax=? [ X s=2 ] # 0.25
            <<guest>> Pmin=? [ F<=2 s=3 ] # 0.3333333333333333
            <<guest>> Pmax=? [ G<=2 s!=3 ] # 0.6666666666666666
            <<guest>> Pmax=? [ (F s=1) & (F s=2) ] # 0.25
            <<guest>> Pmax=? [ (G (s=1 => (X s!=0))) & (G s!=3) ] # 0.25
            <<guest>> Rmin=? [ F s>1 ] # 3
            <<host>> Rmax=? [ (F s=2) | (F s=3) ] # 3
            <<guest>> Rmax=? [ F s>1 ] # 5
            """)
    void bothEnginesFindTheValue(String property, double value) {
        assertValue(value, check(TABLE + property, Engine.EXPLICIT));
        assertValue(value, check(TABLE + property, Engine.ABSTRACTION));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            <<guest>> Rmax=? [ Fc s>1 ] # 3
            <<guest>> Rmax=? [ C ] # 3
            <<guest>> Rmin=? [ Fc s>1 ] # 3
            <<*>> Rmin=? [ Fc s>1 ] # 0
            <<guest>> Rmax=? [ F0 s=2 ] # 0.75
            <<*>> R{"wait"}max=? [ F0 s=2 ] # Infinity
            <<guest>> R{"wait"}max=? [ F0 s=2 ] # 0.6666666666666666
            <<guest>> R{"wait"}max=? [ C<=5 ] # 1
            <<guest>> R{"wait"}max=? [ I=1 ] # 1
            <<host>> Pmax=? [ X <<guest>> P>=1/4 [ F s=2 ] ] # 0.25
            filter(count, <<host>> P>1/4 [ F s=2 ] & !<<guest>> P>1/4 [ F s=2 ]) # 1
            <<host>> Pmax=? [ F s=2 {s=1} ] # 0.6666666666666666
            """)
    void enumerationFindsTheValue(String property, double value) {
        assertValue(value, check(TABLE + property, Engine.AUTO));
    }

    @Test
    void theBestBetRemembersThePot() {
        assertValue(4 * 0.8 * 0.8 * 0.8 * 0.8, check(POT + "<<gambler>> Rmax=? [ F0 s=1 ]", Engine.AUTO));
    }

    @ParameterizedTest
    @CsvSource({">=, true", ">, false"})
    void aThresholdMayEqualTheBestBet(String relation, boolean holds) {
        Answer answer = check(POT + "<<gambler>> R" + relation + "1.6384 [ F0 s=1 ]", Engine.AUTO);
        assertEquals(holds, ((Answer.Verdict) answer).holds());
    }

    /** Each try pays 1, and wins, loses or goes on with 1/3 each: the sum of k/3^k is 3/4. */
    @ParameterizedTest
    @CsvSource({">=, true", ">, false"})
    void aThresholdMayEqualAValueThatNoCeilingReaches(String relation, boolean holds) {
        String model = "dtmc module m s : [0..2]; [] s=0 -> 1/3 : true + 1/3 : (s'=1) + 1/3 : (s'=2); endmodule "
                + "rewards s=0 : 1; endrewards ";
        assertEquals(holds, ((Answer.Verdict) check(model + "R" + relation + "3/4 [ F0 s=1 ]", Engine.AUTO)).holds());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            <<gest>> Pmax=? [ F s=2 ] # unknown player 'gest'
            <<3>> Pmax=? [ F s=2 ] # numbered from 1 to 2
            <<0>> Pmax=? [ F s=2 ] # numbered from 1 to 2
            <<99999999999999999999>> Pmax=? [ F s=2 ] # numbered from 1 to 2
            <<1>> P=? [ F s=2 ] # needs min or max
            <<1>> Pmax=? [ G F s=1 ] # co-safe or safe
            <<1>> Rmax=? [ S ] # long-run averages against opponents
            <<1>> R{"debt"}max=? [ Fc s=2 ] # negative
            <<1>> R{"debt"}max=? [ F0 s=2 ] # negative
            """)
    void whatHasNoAnswerIsRefused(String property, String message) {
        assertFailure(check(TABLE + property, Engine.AUTO), message);
    }

    @ParameterizedTest
    @EnumSource(names = {"EXPLICIT", "ABSTRACTION"})
    void aStateOfTwoPlayersIsNamedWithBothCommands(Engine engine) {
        String model = """
                smg player p [up] endplayer player q b endplayer
                module a n : int; [up] n<9 -> (n'=n+1); endmodule
                module b [] n=2 -> true; endmodule
                <<p>> Pmax=? [ F n=%d ]
                """;
        assertFailure(check(model.formatted(9), engine), "'p' has [up] at game:2:", "'q' has [] at game:3:", "n=2");
        assertValue(1, check(model.formatted(2), engine));
    }

    @ParameterizedTest
    @EnumSource(names = {"EXPLICIT", "ABSTRACTION"})
    void aChoiceNeedsAnOwner(Engine engine) {
        String model = """
                smg player p %s endplayer player q endplayer
                module a n : [0..2]; [one] n=0 -> (n'=1); [two] n=0 -> (n'=2); endmodule
                <<p>> Pmax=? [ F n=2 ]
                """;
        assertFailure(check(model.formatted("a"), engine), "no player owns", "[one]", "[two]");
        assertValue(1, check(model.formatted("[one]"), engine));
    }

    @ParameterizedTest
    @ValueSource(strings = {"dtmc", "ctmc", "mdp", "smg player p [step], [both] endplayer"})
    void synchronisedCommandsMustAgreeOnAGlobal(String type) {
        for (Engine engine : List.of(Engine.EXPLICIT, Engine.ABSTRACTION)) {
            assertValue(1, check(type + "\n" + WRITERS.formatted("3") + "Pmax=? [ F g=3 ]", engine));
            // The property does not read g.
            assertFailure(
                    check(type + "\n" + WRITERS.formatted("n-1") + "Pmax=? [ F n=4 ]", engine),
                    "write g differently, as 3 and as 2");
        }
    }

    @Test
    void theEmptyCoalitionOfAnMdpAsksAllSchedulers() {
        String model = "module m s : [0..2]; [] s=0 -> (s'=1); [] s=0 -> (s'=2); endmodule ";
        assertEquals(true, ((Answer.Verdict) check(model + "<<*>> P>=1 [ F s=1 ]", Engine.AUTO)).holds());
        assertEquals(false, ((Answer.Verdict) check(model + "<<>> P>=1 [ F s=1 ]", Engine.AUTO)).holds());
    }
}
