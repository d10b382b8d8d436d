package pass.smt;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import de.uni_freiburg.informatik.ultimate.smtinterpol.DefaultLogger;
import de.uni_freiburg.informatik.ultimate.smtinterpol.option.OptionMap;
import de.uni_freiburg.informatik.ultimate.smtinterpol.smtlib2.ParseEnvironment;
import de.uni_freiburg.informatik.ultimate.smtinterpol.smtlib2.SMTInterpol;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import pass.model.Budget;
import pass.model.Expr;
import pass.model.Exprs;
import pass.model.Op;
import pass.model.Type;
import pass.model.Variable;

class ScriptTest {
    private static final Pattern STATUS = Pattern.compile(":status (\\w+)");

    @TempDir
    Path folder;

    private Smt smt() {
        return new Smt(new SmtOptions(Interpolator.CSI_SAT, true, folder), Budget.unlimited());
    }

    private List<String> scripts() throws IOException {
        List<String> scripts = new ArrayList<>();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.sorted().toList()) {
                scripts.add(Files.readString(file));
            }
        }
        return scripts;
    }

    /** What a solver that reads the script answers, errors included, when it is not told the answers. */
    private static List<String> replay(String script) {
        List<String> answers = new ArrayList<>();
        OptionMap options = new OptionMap(new DefaultLogger(), true);
        SMTInterpol solver = new SMTInterpol(options);
        solver.setOption(":verbosity", 0);
        ParseEnvironment reader = new ParseEnvironment(solver, options) {
            @Override
            public void printSuccess() {}

            @Override
            public void printError(String message) {
                answers.add(message);
            }

            @Override
            public void printResponse(Object response) {
                answers.add(response.toString());
            }
        };
        reader.parseStream(new StringReader(STATUS.matcher(script).replaceAll(":status unknown")), "script");
        return answers;
    }

    private static List<String> statuses(String script) {
        return STATUS.matcher(script).results().map(status -> status.group(1)).toList();
    }

    @Test
    void scriptsReplayWithTheirAnswers() throws IOException {
        try (Smt smt = smt()) {
            SolversTest.compareWithBruteForce(smt, true, 20);
        }
        assertTrue(scripts().size() >= 40);
        for (String script : scripts()) {
            assertFalse(statuses(script).isEmpty(), script);
            assertEquals(statuses(script), replay(script), script);
        }
    }

    @Test
    void namesStayTextAndNoScriptIsOverwritten() throws IOException {
        Variable hostile = new Variable("x| () Int)\n(assert false) ; é", Type.INT, null);
        for (Variable variable : List.of(hostile, new Variable("div", Type.INT, null))) {
            try (Smt smt = smt()) {
                smt.check(List.of(List.of(Exprs.lt(variable, Exprs.of(-1)))));
            }
        }
        assertEquals(
                List.of(List.of("sat"), List.of("sat")),
                scripts().stream().map(ScriptTest::replay).toList());
    }

    @Test
    void csiSatDecidesOverTheIntegersAndInterpolatesOverTheReals() throws IOException {
        Expr above = Exprs.lt(RandomTerms.X, RandomTerms.Y);
        Expr belowNext = Exprs.lt(RandomTerms.Y, Exprs.add(RandomTerms.X, Exprs.of(1)));
        try (Smt smt = smt()) {
            smt.check(List.of(List.of(above), List.of(belowNext)));
        }
        List<String> scripts = scripts();
        assertEquals(
                List.of(false, true),
                scripts.stream().map(script -> script.contains("() Real")).toList());
        assertEquals(
                List.of(true, false),
                scripts.stream().map(script -> script.contains("() Int")).toList());
        assertEquals(List.of("unsat"), statuses(scripts.get(1)));
    }

    @Test
    void sharedTermsAreWrittenOnce() {
        Expr term = RandomTerms.X;
        for (int i = 0; i < 40; i++) {
            term = Exprs.apply(Op.MAX, term, Exprs.of(i));
        }
        Script script = new Script("test");
        script.add(Translator.exact().translate(Exprs.le(term, Exprs.of(0))));
        assertTrue(script.toString().length() < 10_000);
    }
}
