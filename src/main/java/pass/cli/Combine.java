package pass.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import pass.experiment.Plot;
import pass.experiment.Results;
import pass.experiment.ResultsFile;
import pass.experiment.Row;
import pass.experiment.Table;

/** {@code pass combine}: one table, file and plot from the CSV files of several runs. */
final class Combine {
    private Combine() {}

    static ExitCode run(Options options, Terminal terminal) {
        Results results = new Results(options.files().stream().map(Path::of).toList());
        List<Row> rows = results.rows();
        Map<String, List<String>> varying = Results.values(rows);
        varying.values().removeIf(values -> values.size() == 1);
        List<String> properties = rows.stream().map(Row::property).distinct().toList();
        Table table = new Table(varying, properties, options.settings().tolerance());
        terminal.print(table.header());
        ExitCode code = ExitCode.ANSWERED;
        for (Row row : rows) {
            terminal.print(table.line(row));
            code = code.orGraver(
                    switch (row.status()) {
                        case CONVERGED, ESTIMATE -> ExitCode.ANSWERED;
                        case BOUNDS -> ExitCode.ONLY_BOUNDS;
                        case ERROR -> ExitCode.FAULTY_INPUT;
                    });
        }
        for (String gap : results.gaps()) {
            terminal.log("warning: " + gap);
            code = code.orGraver(ExitCode.ONLY_BOUNDS);
        }
        Experiment outputs = options.experiment();
        if (outputs.resultsFile() != null) {
            ResultsFile.write(outputs.resultsFile(), results.constants(), rows, /* hasPositions= */ false);
        }
        if (outputs.plotFile() != null) {
            Plot.write(rows, outputs.plotFile());
        }
        return code;
    }
}
