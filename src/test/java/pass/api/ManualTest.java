package pass.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs the programs in docs/api.md. Each starts with its bounds on the same value. */
@Timeout(120)
class ManualTest {
    private static final double CALLS = 7129.0 / 70;
    private static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    @TempDir
    Path folder;

    private String program(String language, String name) throws IOException {
        String page = Files.readString(Path.of("docs/api.md"));
        int start = page.indexOf('\n', page.indexOf("```" + language));
        return Files.writeString(folder.resolve(name), page.substring(start, page.indexOf("```", start)))
                .toString();
    }

    private void assertPrintsBounds(String... command) throws IOException, InterruptedException {
        Path log = folder.resolve("log");
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(log.toFile());
        builder.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        builder.environment().put("JAVA", JAVA);
        builder.environment().put("PATH", folder + File.pathSeparator + System.getenv("PATH"));
        Process process = builder.start();
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertEquals(0, process.waitFor(), Files.readString(log));
        String[] ends = out.split("\\s+", 3);
        double lower = Double.parseDouble(ends[0]);
        double upper = Double.parseDouble(ends[1]);
        assertTrue(lower <= CALLS && CALLS <= upper && upper - lower <= 1e-6 * CALLS, out);
    }

    @Test
    void java() throws Exception {
        assertPrintsBounds(JAVA, program("java", "Gossip.java"));
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void python() throws Exception {
        assumeTrue(new ProcessBuilder("sh", "-c", "command -v python3").start().waitFor() == 0);
        Path launcher = Files.writeString(folder.resolve("pass"), "#!/bin/sh\nexec \"$JAVA\" pass.cli.Main \"$@\"\n");
        assertTrue(launcher.toFile().setExecutable(true));
        assertPrintsBounds("python3", program("python", "gossip.py"));
    }
}
