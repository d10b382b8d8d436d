package pass.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import pass.check.Answer;
import pass.check.Engine;
import pass.check.Listener.Round;
import pass.experiment.Grid;
import pass.model.Bounds;
import pass.syntax.Inputs;
import pass.syntax.Instance;
import pass.syntax.Source;

/** Runs that are cut short. */
@Timeout(120)
class LimitsTest {
    /** Half of the runs reach s=1, and the others count for ever, which no enumeration finds out. */
    private static final String ENDLESS = """
            dtmc
            module counter
              s : [0..2];
              n : int init 0;
              [] s=0 -> 1/2 : (s'=1) + 1/2 : (s'=2);
              [] s=1 -> true;
              [] s=2 -> (n'=n+1);
            endmodule
            """;

    private static final String HARD = "P=? [F s=1 | n<0]";

    private String model;

    @BeforeEach
    void writeModel(@TempDir Path folder) throws IOException {
        model = Files.writeString(folder.resolve("endless"), ENDLESS).toString();
    }

    private static void assertHoldsAHalf(Invocation run) {
        assertEquals(3, run.exitCode(), run::toString);
        assertEquals("\"bounds\"", run.fields("status").get(0));
        assertTrue(Double.parseDouble(run.fields("lower").get(0)) <= 0.5, run::toString);
        assertTrue(Double.parseDouble(run.fields("upper").get(0)) >= 0.5, run::toString);
    }

    @Test
    void aHardPropertyLeavesTimeForTheNext() {
        Invocation run = Invocation.of(
                new Clock(), true, model, "--engine=explicit", "--json", "--timeout=4", "--pf", HARD + "; P=? [F s>0]");
        assertHoldsAHalf(run);
        assertEquals("\"converged\"", run.fields("status").get(1));
        assertTrue(run.err().contains("\r\033[Kround "), run.err());
        assertTrue(run.err().endsWith("\r\033[K"), run.err());
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aSignalPrintsTheBoundsSoFar() throws Exception {
        Process process = start("-Xmx2g");
        try (BufferedReader err = process.errorReader(UTF_8)) {
            assertTrue(err.readLine().contains("round 1"));
            // Unlike the process's own method, this leaves its streams open.
            process.toHandle().destroy();
            Invocation run = finish(process);
            assertHoldsAHalf(run);
            assertTrue(Double.parseDouble(run.fields("lower").get(0)) > 0.49, run::toString);
            assertEquals(List.of("\"interrupted\""), run.fields("message"));
        }
    }

    @Test
    void aFullHeapPrintsTheBoundsSoFar() throws Exception {
        Invocation run = finish(start("-Xmx64m"));
        assertHoldsAHalf(run);
        assertTrue(run.fields("message").get(0).contains("memory"), run::toString);
    }

    private Process start(String heap) throws IOException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of(heap, "-cp", System.getProperty("java.class.path"), Main.class.getName()));
        command.addAll(List.of(model, "--engine=explicit", "--json", "--Verbose", "--timeout=100", "--pf", HARD));
        return new ProcessBuilder(command).start();
    }

    private static Invocation finish(Process process) throws IOException, InterruptedException {
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Invocation(process.waitFor(), out, "");
    }

    @Test
    void aCheckThatNeverReturnsIsAnsweredFromItsRounds() {
        assertEquals(new Bounds(0.25, 0.5), afterTwoRounds("dtmc"));
        // These rounds may be of either end of the range over schedulers.
        assertEquals(new Bounds(0, 1), afterTwoRounds("mdp"));
    }

    private static Bounds afterTwoRounds(String kind) {
        Inputs inputs = Inputs.parse(List.of(new Source("endless", ENDLESS.replace("dtmc", kind) + HARD)), List.of());
        Instance instance = inputs.instantiate(Map.of());
        Task task = new Task(new Point(new Grid(Map.of()), 0, instance), 0);
        task.load(instance);
        task.hear(new Round(Engine.ABSTRACTION, 1, 5, 1, List.of(), new Bounds(0.25, 1), 0, 0, 0, 0));
        task.hear(new Round(Engine.ABSTRACTION, 2, 9, 2, List.of(), new Bounds(0, 0.5), 0, 0, 0, 0));
        Answer.Value value = (Answer.Value) task.answer("interrupted");
        assertEquals("interrupted", value.shortfall());
        return value.bounds();
    }
}
