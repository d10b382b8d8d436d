package pass.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DebugTest {
    private static final String MODEL = "docs/tutorial/deadline.pass";

    @TempDir
    Path folder;

    private Invocation draw(String model, String option) {
        return Invocation.of("--Debug", "--refine-only", "--output-dir=" + folder, model, option);
    }

    private void assertHolds(String file, String... parts) throws IOException {
        String text = Files.readString(folder.resolve(file));
        for (String part : parts) {
            assertTrue(text.contains(part), () -> part + " is not in " + text);
        }
    }

    @Test
    void drawsTheFirstRoundInTheUsersTerms() throws IOException {
        assertEquals(0, draw(MODEL, "--test").exitCode());
        String round = "property-1-arrives/round-001";
        assertHolds(round + ".gdl", "arrived = false", "deadline - now >= 1", "[send]", "shape: triangle");
        assertHolds(round + ".gdl", "color: green borderwidth: 5", "box color: red", "color: blue");
        assertHolds(round + ".dot", "\\\"arrives\\\"", "fillcolor=palegreen, penwidth=4", "color=red");
        assertHolds("index.html", "\"round-002\"", "deadline - now \\u003c= 1");
    }

    @Test
    void movesAnEarlierRunAsideAndLeavesTheUsersFiles() throws IOException {
        Files.writeString(folder.resolve("notes.txt"), "mine");
        draw(MODEL, "--test");
        draw(MODEL, "--engine=explicit");
        assertHolds("notes.txt", "mine");
        assertHolds("earlier/1/property-1-arrives/round-001.dot", "digraph");
        assertFalse(Files.exists(folder.resolve("property-1-arrives")));
    }

    @Test
    void refusesToReplaceTheUsersPage() throws IOException {
        Files.writeString(folder.resolve("index.html"), "mine");
        Invocation run = draw(MODEL, "--test");
        assertEquals(1, run.exitCode());
        assertTrue(run.err().contains("pass did not make it"), run.err());
        assertHolds("index.html", "mine");
    }

    @Test
    void saysThatALargeGameIsCut() throws IOException {
        Path model = Files.writeString(
                folder.resolve("m"), "mdp module m x:[0..99]; [] x<99 /* </script> */ -> (x'=x+1); endmodule");
        assertEquals(0, draw(model.toString(), "--pf=P=? [F x=99]").exitCode());
        assertHolds("property-1-min/round-001.gdl", "36 of 100 states");
        assertHolds("property-1-max/round-001.dot", "36 of 100 states");
        assertHolds("index.html", "\\u003c/script>");
        assertEquals(2, Files.readString(folder.resolve("index.html")).split("</script>", -1).length);
    }
}
