package pass.syntax;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import pass.model.Span;

/** A user's text, with the name that diagnostics give it. */
public record Source(String name, String text) {
    /** Bytes that are not UTF-8 are replaced, so comments may be in any encoding. */
    public static Source read(Path file) throws IOException {
        return new Source(file.toString(), new String(Files.readAllBytes(file), StandardCharsets.UTF_8));
    }

    Span span(int start, int end) {
        return new Span(name, text, start, end);
    }
}
