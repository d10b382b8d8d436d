package pass.check;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import pass.model.Budget;
import pass.syntax.Inputs;
import pass.syntax.Instance;
import pass.syntax.Source;

class DeadlockNotesTest {
    private static final String MODEL = """
            ctmc
            module m s : [0..2]; [a] s=0 -> (s'=1); [] s=0 -> (s'=2); [] s=1 -> (s'=2); endmodule
            module other b : bool; [] %s -> (b'=!b); endmodule
            rewards "r" [a] true : 1; endrewards
            """;

    @ParameterizedTest(name = "{0}: {1}")
    @CsvSource(delimiter = ';', textBlock = """
            !b;   P=? [ F s>2 ];               Deadlocks in 1 state got
            !b;   P=? [ F^{rew{"r"}<=5} s>2 ]; Runs met deadlocks, which got
            !b;   S=? [ s=2 ];                 Runs may meet deadlocks, which get
            true; S=? [ s=2 ];
            """)
    void saysWhatIsKnown(String guard, String property, String start) {
        List<String> notes = new ArrayList<>();
        Listener listener = new Listener() {
            @Override
            public void note(String line) {
                notes.add(line);
            }
        };
        Instance instance = Inputs.parse(
                        List.of(new Source("model", MODEL.formatted(guard))), List.of(new Source("property", property)))
                .instantiate(Map.of());
        new Checker(instance.program(), Settings.DEFAULT.withEngine(Engine.EXPLICIT), listener)
                .check(instance.properties().get(0), Budget.unlimited());
        assertEquals(start == null ? List.of() : List.of(start + " a self-loop and the label \"deadlock\"."), notes);
    }
}
