package pass.explain;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import pass.check.Answer;
import pass.check.Engine;
import pass.check.Settings;
import pass.crosscheck.RandomTexts;
import pass.export.StrategyFile;
import pass.export.StrategyWriter;
import pass.model.Bounds;
import pass.model.Direction;
import pass.model.GaveUpException;
import pass.model.InputException;
import pass.model.Rational;
import pass.model.Valuation;

/** For a long run: {@code -Dexplain.count=3000}. */
class StrategiesTest {
    private static final long COUNT = Long.getLong("explain.count", 60);
    private static final String WALK = """
            mdp
            module m
              s : [0..2]; x : int init -2; y : int;
              [wait] s=0 -> true;
              [step] s=0 & x<y+3 -> 0.5 : (x'=x+1) + 0.25 : (s'=1) + 0.25 : (y'=y+1) & (s'=2);
              [risk] s=0 -> 0.3 : (s'=1) + 0.7 : (s'=2); [risk] s=0 -> (s'=2);
            endmodule
            Pmax=? [ F s=1 ]
            """;

    @TempDir
    Path folder;

    private Path file() {
        return folder.resolve("strategy.csv");
    }

    private StrategyFile read(Case checked) {
        return StrategyFile.read(file(), checked.program(), checked::expression);
    }

    /** Exports, reads the file, and has each side follow it. Gives the number of rows. */
    private int assertAchieves(Case checked) {
        StrategyTable table = checked.strategy();
        StrategyWriter.write(table, file());
        Inquiry inquiry =
                Inquiry.memoryless(checked.formula(), checked.program()).orElseThrow();
        Bounds answer = checked.checked().bounds();
        for (StrategyTable.Guarantee guarantee : table.guarantees()) {
            List<Bounds> values = Following.values(checked.program(), inquiry.query(), read(checked), guarantee.wish());
            Bounds got = inquiry.ends().stream()
                    .map(end ->
                            values.stream().reduce((a, b) -> a.extreme(end, b)).orElseThrow())
                    .reduce(Bounds::hull)
                    .orElseThrow();
            String details = got + " for " + answer + ", " + guarantee + "\n" + checked.text();
            assertTrue(
                    guarantee.wish() == Direction.MAX
                            ? got.upper() >= guarantee.bound()
                            : got.lower() <= guarantee.bound(),
                    details);
            if (inquiry.threshold() == null) {
                assertTrue(isNear(got.lower(), answer.lower()) && isNear(got.upper(), answer.upper()), details);
            } else if (checked.checked().verdict()
                    == (inquiry.threshold().relation().isUpperBound() == (guarantee.wish() == Direction.MIN))) {
                Bounds limit = Bounds.of(inquiry.threshold().value());
                assertTrue(
                        guarantee.wish() == Direction.MAX ? got.upper() >= limit.lower() : got.lower() <= limit.upper(),
                        details);
            }
        }
        return table.size();
    }

    private static boolean isNear(double one, double other) {
        return one == other || Math.abs(one - other) <= 2.1e-6 * Math.min(one, other);
    }

    private int assertAllAchieve(List<String> texts, Engine engine, long exactLimit) {
        int rows = 0;
        for (String text : texts) {
            try {
                rows += assertAchieves(Case.of(text, engine, exactLimit));
            } catch (RuntimeException | AssertionError failure) {
                throw new AssertionError(text, failure);
            }
        }
        return rows;
    }

    @ParameterizedTest(name = "{0}, exact limit {1}")
    @CsvSource({"EXPLICIT, 256", "ABSTRACTION, 2", "ABSTRACTION, 0"})
    void strategiesOfRandomProgramsGiveTheValueBack(Engine engine, long exactLimit) {
        List<String> texts = RandomTexts.of(1, COUNT)
                .filter(text -> text.startsWith("mdp") && !text.contains("\nP=?"))
                .toList();
        assertTrue(assertAllAchieve(texts, engine, exactLimit) > 20);
    }

    @ParameterizedTest(name = "{0}, exact limit {1}")
    @CsvSource({"EXPLICIT, 256", "ABSTRACTION, 0"})
    void eachSideOfARandomGameGetsTheValueWhateverTheOtherDoes(Engine engine, long exactLimit) {
        List<String> texts =
                LongStream.range(0, COUNT).mapToObj(RandomGames::text).toList();
        assertTrue(assertAllAchieve(texts, engine, exactLimit) > 50);
    }

    @Test
    void aTableOfPredicatesLeavesAnEndComponentAndTellsCommandsOnOneLineApart() throws IOException {
        assertAchieves(Case.of(WALK, Engine.ABSTRACTION, 256));
        String table = Files.readString(file());
        assertTrue(table.startsWith("s,x - y,player,action,module,line\r\n"), table);
        assertTrue(table.contains("0,-2,,step,m,5\r\n") && table.contains("0,>=3,,risk,m,6#1\r\n"), table);
        assertFalse(table.contains("wait"), table);
    }

    @Test
    void mergedCommandsAreAllNamedAndTheirVariableIsLeftOut() throws IOException {
        String model = """
                mdp
                module timer
                  t : [0..5];
                  [go] t<5 -> (t'=t+1);
                  [go] t=5 -> true;
                endmodule
                module m
                  s : [0..2];
                  [] s=0 -> (s'=2);
                  [go] s=0 -> 0.5 : true + 0.25 : (s'=1) + 0.25 : (s'=2);
                endmodule
                Pmax=? [ F s=1 ]
                """;
        assertAchieves(Case.of(model, Engine.EXPLICIT, 256));
        assertEquals(
                List.of("s,player,action,module,line", "0,,go,timer | timer & m,4 | 5 & 10"),
                Files.readAllLines(file()));
    }

    @Test
    void aMoveThatLosesVeryLittleEachTimeIsNotTaken() {
        String model = """
                mdp
                module m
                  s : [0..3];
                  [leak] s=0 -> 1e-13 : (s'=2) + 1-1e-13 : (s'=3);
                  [keep] s=0 -> (s'=3);
                  [] s=3 -> 1e-12 : (s'=1) + 1e-12 : (s'=2) + 1-2e-12 : (s'=0);
                endmodule
                Pmax=? [ F s=1 ]
                """;
        Case checked = Case.of(model, Engine.EXPLICIT, 256);
        assertAchieves(checked);
        assertEquals("keep", checked.strategy().row(0).decision().action());
    }

    @Test
    void anAnswerThatNoStrategyAchievesIsRefused() {
        Case right = Case.of(WALK, Engine.EXPLICIT, 256);
        Answer tooGood = new Answer.Value(
                new Bounds(0.6, 0.6000001), false, null, right.checked().effort());
        Checked wrong = new Checked(right.program(), Settings.DEFAULT, tooGood, 0);
        assertThrows(GaveUpException.class, () -> Strategies.of(right.formula(), wrong, Case.budget()));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "Pmax=? [ F<=3 s=1 ]; memory",
                "Pmax=? [ F (s=0 & (X s=1)) ]; memory",
                "P=? [ F s=1 ]; needs an aim",
                "Pmax=? [ F P>0.5 [ F s=1 ] ]; this kind of property"
            })
    void propertiesWithoutATableAreRefusedWithTheReason(String property, String reason) {
        Case checked = Case.of(WALK.replace("Pmax=? [ F s=1 ]", property), Engine.EXPLICIT, 256);
        String message = assertThrows(InputException.class, checked::strategy).getMessage();
        assertTrue(message.contains(reason), message);
    }

    @Test
    void aFileIsReadAsASpreadsheetSavesIt() throws IOException {
        Case checked = Case.of(WALK, Engine.EXPLICIT, 256);
        Files.writeString(file(), "\uFEFF'-x + y,player,action,module,line\n'-3..-1,,step,m,5\n,,,,\n>0,,risk,m,6#2\n");
        StrategyFile strategy = read(checked);
        assertEquals("step", strategy.decision(withX(3)).action());
        assertEquals(3, strategy.decision(withX(-1)).parts().get(0).get(0).id());
        assertNull(strategy.decision(withX(0)));
        assertNull(strategy.decision(withX(4)));
    }

    private static Valuation withX(long x) {
        return variable -> Rational.of(variable.name().equals("x") ? x : 0);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '"',
            value = {
                "s,action; header ends with",
                "z,player,action,module,line; 'z' is no variable",
                "s,player,action,module,line/7,,step,m,5; line 2: '7' is no value",
                "s,player,action,module,line/>,,step,m,5; line 2: '>' is no value",
                "s,player,action,module,line/0,,step,m,9; no command on line 9",
                "s,player,action,module,line/0,,risk,m,5; no move [risk]",
                "s,player,action,module,line/0,,step; has 3 fields",
                "x,player,action,module,line/0..4,,step,m,5/>=4,,wait,m,4; line 3: '>=4' overlaps",
                "x,player,action,module,line/1,,step,m,5/1,,wait,m,4; an earlier row"
            })
    void aFaultyFileIsNamedWithItsLine(String lines, String problem) throws IOException {
        Case checked = Case.of(WALK, Engine.EXPLICIT, 256);
        Files.writeString(file(), lines.replace('/', '\n'));
        String message = assertThrows(InputException.class, () -> read(checked)).getMessage();
        assertTrue(message.contains(problem), message);
    }
}
