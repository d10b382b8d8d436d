package pass.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import pass.model.InputException;
import pass.model.Span;

/**
 * The folder for one run's dumps. A ledger in it names what the run made, so that the next run can move just that
 * aside, into {@code earlier/N}. Nothing is deleted or overwritten. Faults are {@link InputException}s.
 */
final class OutputFolder implements AutoCloseable {
    private static final String LEDGER = ".pass-files";
    private static final String HINT = "hint: --output-dir names another folder";

    private final Path root;
    /** Locked for as long as the run lasts. */
    private final FileChannel ledger;

    private OutputFolder(Path root, FileChannel ledger) {
        this.root = root;
        this.ledger = ledger;
    }

    static OutputFolder open(Path root) {
        try {
            Files.createDirectories(root);
            FileChannel ledger = FileChannel.open(
                    root.resolve(LEDGER), StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
            try {
                OutputFolder folder = new OutputFolder(root, ledger);
                folder.lock();
                folder.moveEarlierRunAside();
                return folder;
            } catch (IOException failure) {
                ledger.close();
                throw failure;
            }
        } catch (IOException failure) {
            throw unwritable(root, failure);
        }
    }

    /** The place for a file of this run, which may then be replaced at will. */
    synchronized Path newFile(String name) {
        Path file = root.resolve(name);
        try {
            if (Files.exists(file, NOFOLLOW_LINKS)) {
                throw new IOException("it exists, and pass did not make it");
            }
            ledger.write(ByteBuffer.wrap((name + "\n").getBytes(UTF_8)));
            return file;
        } catch (IOException failure) {
            throw unwritable(file, failure);
        }
    }

    /** Makes an empty folder of this name, or of this name with a number if it is taken. */
    synchronized Path newFolder(String name) {
        String free = name;
        for (int number = 2; Files.exists(root.resolve(free), NOFOLLOW_LINKS); number++) {
            free = name + "." + number;
        }
        try {
            return Files.createDirectory(newFile(free));
        } catch (IOException failure) {
            throw unwritable(root.resolve(free), failure);
        }
    }

    @Override
    public void close() {
        try {
            ledger.close();
        } catch (IOException failure) {
            throw unwritable(root, failure);
        }
    }

    private void lock() throws IOException {
        String busy = "another run of pass is writing there";
        try {
            if (ledger.tryLock() == null) {
                throw new IOException(busy);
            }
        } catch (OverlappingFileLockException inThisProcess) {
            throw new IOException(busy, inThisProcess);
        }
    }

    private void moveEarlierRunAside() throws IOException {
        int number = 1;
        while (Files.exists(root.resolve("earlier/" + number), NOFOLLOW_LINKS)) {
            number++;
        }
        Path aside = root.resolve("earlier/" + number);
        for (String name : new String(Channels.newInputStream(ledger).readAllBytes(), UTF_8).split("\n", -1)) {
            if (name.matches("\\w[\\w.-]*") && Files.exists(root.resolve(name), NOFOLLOW_LINKS)) {
                Files.move(root.resolve(name), Files.createDirectories(aside).resolve(name));
            }
        }
        ledger.truncate(0);
    }

    private static InputException unwritable(Path path, IOException failure) {
        String reason = String.valueOf(failure.getMessage());
        if (failure instanceof AccessDeniedException) {
            reason = "permission denied";
        } else if (failure instanceof FileAlreadyExistsException taken) {
            reason = taken.getFile() + " is not a folder";
        } else if (failure instanceof NoSuchFileException) {
            reason = "no such folder";
        }
        return new InputException(Span.NONE, "cannot write " + path + ": " + reason, HINT);
    }
}
