package pass.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.List;

/** A run of the command line in this process, and what it printed. */
record Invocation(int exitCode, String out, String err) {
    static Invocation of(String... args) {
        return of(new Clock(), false, args);
    }

    static Invocation of(Clock clock, boolean isInteractive, String... args) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        ExitCode code = Cli.run(args, new Terminal(out, err, isInteractive), clock);
        return new Invocation(code.number(), out.toString(UTF_8), err.toString(UTF_8));
    }

    /** The rest of each line of output that starts so. */
    List<String> linesAfter(String start) {
        return out.lines()
                .filter(line -> line.startsWith(start))
                .map(line -> line.substring(start.length()))
                .toList();
    }

    /** The values, as written, of each JSON field of this name. */
    List<String> fields(String name) {
        return linesAfter("    \"" + name + "\" : ").stream()
                .map(value -> value.replaceAll(",$", ""))
                .toList();
    }
}
