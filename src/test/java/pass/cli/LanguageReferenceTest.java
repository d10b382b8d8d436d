package pass.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LanguageReferenceTest {
    @ParameterizedTest
    @ValueSource(strings = {"explicit", "abstraction"})
    void itsModelOfTillsGivesItsResults(String engine, @TempDir Path folder) throws IOException {
        String page = Files.readString(Path.of("docs/language.md"));
        String model = page.substring(page.indexOf("## Beyond PRISM")).split("```", -1)[1];
        Path file = Files.writeString(folder.resolve("tills.pass"), model);
        Invocation run = Invocation.of(file.toString(), "--test", "--engine", engine);
        assertEquals(List.of("PASS", "PASS"), run.linesAfter("Testing result: "), run::toString);
    }

    @Test
    void constTakesArraysAndMembersOfEnums(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("m.pass"), """
                enum Side { left, right } const Side side; const int size[Side];
                module m x : [0..1]; endmodule
                // RESULT: 7
                size[side]
                """);
        Invocation run = Invocation.of(file.toString(), "--const", "size=[4,7],side=right", "--json", "--test");
        assertEquals(0, run.exitCode(), run::toString);
        assertTrue(run.out().contains("\"side\" : \"right\""), run::toString);
    }
}
