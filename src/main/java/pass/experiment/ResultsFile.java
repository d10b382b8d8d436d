package pass.experiment;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import pass.files.WholeFiles;
import pass.model.InputException;

/**
 * A CSV file that gets each row the moment it is known, so that a kill loses none, and is put in order at the end. It
 * only ever holds whole rows. Faults are {@link InputException}s.
 */
public final class ResultsFile {
    private final Path file;
    private final List<String> constants;
    private final boolean hasPositions;
    private final FileChannel channel;
    private final List<Row> written = new ArrayList<>();
    private long length;

    /** Writes the header at once, which shows whether the place can be written to. */
    public ResultsFile(Path file, List<String> constants, boolean hasPositions) {
        this.file = file;
        this.constants = constants;
        this.hasPositions = hasPositions;
        try {
            channel = FileChannel.open(file, CREATE, WRITE, TRUNCATE_EXISTING);
        } catch (IOException failure) {
            throw WholeFiles.unwritable(file, failure);
        }
        append(Cells.header(constants, hasPositions));
    }

    /** Replaces a file in one step. */
    public static void write(Path file, List<String> constants, List<Row> rows, boolean hasPositions) {
        WholeFiles.write(Map.of(file, out -> {
            out.write(Cells.header(constants, hasPositions));
            for (Row row : rows) {
                out.write(Cells.line(constants, row, hasPositions));
            }
        }));
    }

    /** After a fault, the file stays as it is. */
    public void add(Row row) {
        if (channel.isOpen()) {
            append(Cells.line(constants, row, hasPositions));
            written.add(row);
        }
    }

    /** Takes all the rows, in their proper order. */
    public void finish(List<Row> rows) {
        if (!channel.isOpen()) {
            return;
        }
        try {
            channel.close();
            // A pipe or a device cannot be rewritten.
            if (!rows.equals(written) && Files.isRegularFile(file)) {
                write(file, constants, rows, hasPositions);
            }
        } catch (IOException failure) {
            throw WholeFiles.unwritable(file, failure);
        }
    }

    private void append(String line) {
        ByteBuffer bytes = ByteBuffer.wrap(line.getBytes(UTF_8));
        try {
            while (bytes.hasRemaining()) {
                channel.write(bytes);
            }
            length += bytes.limit();
        } catch (IOException failure) {
            try (channel) {
                channel.truncate(length);
            } catch (IOException another) {
                failure.addSuppressed(another);
            }
            throw WholeFiles.unwritable(file, failure);
        }
    }
}
