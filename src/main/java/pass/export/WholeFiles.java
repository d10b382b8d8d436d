package pass.export;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import pass.model.InputException;
import pass.model.Span;

/** Writes files that belong together. None takes its name before all are written, so none is ever half there. */
final class WholeFiles {
    @FunctionalInterface
    interface Content {
        void writeTo(Writer out) throws IOException;
    }

    private WholeFiles() {}

    /** Throws {@link InputException} if a file cannot be written. */
    static void write(Map<Path, Content> contents) {
        Map<Path, Path> drafts = new HashMap<>();
        try {
            contents.forEach((file, content) -> {
                Path draft = file.resolveSibling("." + UUID.randomUUID() + ".part");
                drafts.put(file, draft);
                try (Writer out = Files.newBufferedWriter(draft)) {
                    if (Files.isDirectory(file)) {
                        throw new IOException("it is a folder");
                    }
                    content.writeTo(out);
                } catch (IOException failure) {
                    throw unwritable(file, failure);
                }
            });
            drafts.forEach((file, draft) -> {
                try {
                    Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
                } catch (IOException failure) {
                    throw unwritable(file, failure);
                }
            });
        } finally {
            drafts.values().forEach(draft -> draft.toFile().delete());
        }
    }

    private static InputException unwritable(Path file, IOException failure) {
        String reason = String.valueOf(failure.getMessage());
        if (failure instanceof AccessDeniedException) {
            reason = "permission denied";
        } else if (failure instanceof NoSuchFileException) {
            reason = "no such folder";
        }
        return new InputException(Span.NONE, "cannot write " + file + ": " + reason);
    }
}
