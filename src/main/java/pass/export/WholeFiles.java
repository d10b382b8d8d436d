package pass.export;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import pass.model.InputException;
import pass.model.Span;

/** Writes files that belong together. None takes its name before all are written, so none is ever half there. */
public final class WholeFiles {
    @FunctionalInterface
    public interface Content {
        void writeTo(Writer out) throws IOException;
    }

    @FunctionalInterface
    private interface Draft {
        void writeTo(Path draft) throws IOException;
    }

    private WholeFiles() {}

    /** Throws {@link InputException} if a file cannot be written, as the other methods do. */
    public static void write(Map<Path, Content> contents) {
        Map<Path, Draft> writers = new LinkedHashMap<>();
        contents.forEach((file, content) -> writers.put(file, draft -> {
            try (Writer out = Files.newBufferedWriter(draft)) {
                content.writeTo(out);
            }
        }));
        writeDrafts(writers, true);
    }

    public static void write(Path file, byte[] content) {
        writeDrafts(Map.of(file, draft -> Files.write(draft, content)), true);
    }

    /** A trial before long work, which leaves nothing behind. */
    public static void requireWritable(Path file) {
        writeDrafts(Map.of(file, draft -> Files.write(draft, new byte[1])), false);
    }

    private static void writeDrafts(Map<Path, Draft> writers, boolean keepsThem) {
        Map<Path, Path> drafts = new HashMap<>();
        try {
            writers.forEach((file, writer) -> {
                Path draft = file.resolveSibling("." + UUID.randomUUID() + ".part");
                drafts.put(file, draft);
                try {
                    if (Files.isDirectory(file)) {
                        throw new IOException("it is a folder");
                    }
                    writer.writeTo(draft);
                } catch (IOException failure) {
                    throw unwritable(file, failure);
                }
            });
            if (keepsThem) {
                drafts.forEach(WholeFiles::publish);
            }
        } finally {
            drafts.values().forEach(draft -> draft.toFile().delete());
        }
    }

    private static void publish(Path file, Path draft) {
        try {
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException failure) {
            throw unwritable(file, failure);
        }
    }

    public static InputException unwritable(Path file, IOException failure) {
        return new InputException(Span.NONE, "cannot write " + file + ": " + reason(failure, "no such folder"));
    }

    /** Java's own message is often just the name of the file. */
    public static String reason(IOException failure, String ifMissing) {
        if (failure instanceof AccessDeniedException) {
            return "permission denied";
        } else if (failure instanceof NoSuchFileException) {
            return ifMissing;
        }
        return String.valueOf(failure instanceof FileSystemException named ? named.getReason() : failure.getMessage());
    }
}
