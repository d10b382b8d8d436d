package pass.files;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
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
        if (!isStream(file)) {
            writeDrafts(Map.of(file, draft -> Files.write(draft, new byte[1])), false);
        }
    }

    private static void writeDrafts(Map<Path, Draft> writers, boolean keepsThem) {
        Map<Path, Path> drafts = new HashMap<>();
        try {
            writers.forEach((file, writer) -> {
                try {
                    if (isStream(file)) {
                        writer.writeTo(file);
                    } else {
                        Path target = target(file);
                        Path draft = target.resolveSibling("." + UUID.randomUUID() + ".part");
                        drafts.put(draft, target);
                        writer.writeTo(draft);
                    }
                } catch (IOException failure) {
                    throw unwritable(file, failure);
                }
            });
            if (keepsThem) {
                drafts.forEach(WholeFiles::publish);
            }
        } finally {
            drafts.keySet().forEach(draft -> draft.toFile().delete());
        }
    }

    /** A pipe or a device is written to, and never replaced. */
    private static boolean isStream(Path file) {
        return Files.exists(file) && !Files.isRegularFile(file) && !Files.isDirectory(file);
    }

    /** What the draft will replace: the file that a link leads to, so that the link stays one. */
    private static Path target(Path file) throws IOException {
        if (!Files.exists(file)) {
            return file;
        } else if (Files.isDirectory(file)) {
            throw new IOException("it is a folder");
        } else if (!Files.isWritable(file)) {
            throw new AccessDeniedException(file.toString());
        }
        return file.toRealPath();
    }

    private static void publish(Path draft, Path file) {
        try {
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException failure) {
            throw unwritable(file, failure);
        }
    }

    public static InputException unwritable(Path file, IOException failure, String... notes) {
        return new InputException(Span.NONE, "cannot write " + file + ": " + reason(failure, "no such folder"), notes);
    }

    /** Java's own message is often just the name of the file. */
    public static String reason(IOException failure, String ifMissing) {
        if (failure instanceof AccessDeniedException) {
            return "permission denied";
        } else if (failure instanceof NoSuchFileException) {
            return ifMissing;
        } else if (failure instanceof FileAlreadyExistsException taken) {
            return taken.getFile() + " is not a folder";
        }
        return String.valueOf(failure instanceof FileSystemException named ? named.getReason() : failure.getMessage());
    }
}
