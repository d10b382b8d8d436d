package pass.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import pass.experiment.Plot;
import pass.experiment.ResultsFile;
import pass.experiment.Row;
import pass.model.InputException;

/** Writes the CSV file and the plot. What cannot be written costs neither the other nor the printed results. */
final class FilesReport implements Report {
    private final Rows rows;
    private final Consumer<Throwable> faults;
    private final @Nullable ResultsFile results;
    private final @Nullable Path plotFile;
    private final List<Row> ordered = new ArrayList<>();

    /** Throws the faults that show before any work is done, and passes later ones to {@code faults}. */
    FilesReport(Options options, Rows rows, Consumer<Throwable> faults) {
        Experiment experiment = options.experiment();
        this.rows = rows;
        this.faults = faults;
        plotFile = experiment.plotFile();
        if (plotFile != null) {
            Plot.prepare(plotFile, experiment.grid(), rows.labels().size());
        }
        Path file = experiment.resultsFile();
        if (file != null && options.files().stream().anyMatch(input -> isSame(Path.of(input), file))) {
            throw new UsageException("--export-results would overwrite the input " + file);
        }
        results = file == null ? null : new ResultsFile(file, experiment.grid().names(), experiment.shard() != null);
    }

    private static boolean isSame(Path input, Path output) {
        try {
            return Files.isSameFile(input, output);
        } catch (IOException absent) {
            return false;
        }
    }

    @Override
    public void preview(Outcome outcome) {
        ResultsFile file = results;
        if (file != null && outcome.isReached()) {
            write(() -> file.add(rows.of(outcome)));
        }
    }

    @Override
    public void add(Outcome outcome) {
        if (outcome.isReached()) {
            ordered.add(rows.of(outcome));
        }
    }

    @Override
    public void finish() {
        ResultsFile file = results;
        if (file != null) {
            write(() -> file.finish(ordered));
        }
        Path plot = plotFile;
        if (plot != null && !ordered.isEmpty()) {
            write(() -> Plot.write(ordered, plot));
        }
    }

    private void write(Runnable writing) {
        try {
            writing.run();
        } catch (InputException fault) {
            faults.accept(fault);
        }
    }
}
