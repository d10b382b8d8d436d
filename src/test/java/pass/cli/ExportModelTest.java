package pass.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExportModelTest {
    private static final String MDP = """
            mdp
            module m s : [0..2] init 2; b : bool;
              [go] s=2 -> 0.25 : (s'=0) + 0.25 : (s'=0) + 0.5 : (s'=1) & (b'=true);
              [] s>0 -> (s'=0) & (b'=false);
            endmodule
            label "up" = b;
            """;

    @TempDir
    private Path folder;

    @Test
    void writesChoicesStatesAndLabelsInOrderOfTheValues() throws IOException {
        assertEquals(0, export(MDP, "out.tra").exitCode());
        assertEquals("3 4 5\n0 0 0 1.0\n1 0 0 1.0\n2 0 0 1.0\n2 1 0 0.5 go\n2 1 1 0.5 go\n", read("out.tra"));
        assertEquals("(s,b)\n0:(0,false)\n1:(1,true)\n2:(2,false)\n", read("out.sta"));
        assertEquals("0=\"init\" 1=\"deadlock\" 2=\"up\"\n0: 1\n1: 2\n2: 0\n", read("out.lab"));
    }

    @Test
    void writesTheRatesOfACtmc() throws IOException {
        export("ctmc module m s : [0..1]; [] s=0 -> 3 : (s'=1) + 2 : true; endmodule", "out.tra");
        assertEquals("2 3\n0 0 2.0\n0 1 3.0\n1 1 1.0\n", read("out.tra"));
    }

    @Test
    void writesAGraph() throws IOException {
        export(MDP, "out.dot");
        assertTrue(read("out.dot").contains("2 [label=\"2\\n(s=2, b=false)\", peripheries=2];"));
        assertTrue(read("out.dot").contains("c2_1 -> 1 [label=\"0.5\"];"));
    }

    @Test
    void aFaultHalfwayLeavesTheOldFilesAlone() throws IOException {
        Files.writeString(folder.resolve("out.tra"), "old");
        Invocation run = export(MDP + "label \"faulty\" = 1/s > 0;", "out.tra");
        assertEquals(1, run.exitCode());
        assertTrue(run.err().contains("division by zero"), run.err());
        assertEquals("old", read("out.tra"));
        try (Stream<Path> files = Files.list(folder)) {
            assertEquals(
                    List.of("model.prism", "out.tra"),
                    files.map(it -> it.getFileName().toString()).sorted().toList());
        }
    }

    @Test
    void refusesOtherFormats() throws IOException {
        assertEquals(2, export(MDP, "out.txt").exitCode());
    }

    private Invocation export(String model, String name) throws IOException {
        Path file = Files.writeString(folder.resolve("model.prism"), model);
        return Invocation.of(
                file.toString(), "--export-model", folder.resolve(name).toString());
    }

    private String read(String name) throws IOException {
        return Files.readString(folder.resolve(name));
    }
}
