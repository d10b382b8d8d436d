package pass.cli;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import pass.experiment.Grid;
import pass.experiment.Table;
import pass.model.Tolerance;

/** An experiment's results for people: a line for each point and property, printed as soon as those before it are. */
final class TableReport implements Report {
    private final Terminal terminal;
    private final Rows rows;
    private final Table table;
    private final Diagnostics diagnostics;
    private boolean hasHeader;
    private int unreached;

    TableReport(Terminal terminal, Experiment experiment, Rows rows, Tolerance tolerance) {
        this.terminal = terminal;
        this.rows = rows;
        diagnostics = new Diagnostics(terminal);
        Grid grid = experiment.grid();
        Map<String, List<String>> columns = new LinkedHashMap<>();
        for (String name : grid.ranged()) {
            List<String> values = grid.values(name);
            // Only their widths matter, and a shard's range may be much longer than its share.
            columns.put(name, values.subList(Math.max(0, values.size() - Experiment.MOST_POINTS), values.size()));
        }
        table = new Table(columns, rows.labels(), tolerance);
    }

    @Override
    public void add(Outcome outcome) {
        if (!outcome.isReached()) {
            unreached++;
            return;
        } else if (!hasHeader) {
            terminal.print(table.header());
            hasHeader = true;
        }
        Comparison comparison = outcome.comparison();
        String infinity = outcome.reasons() == null ? null : outcome.reasons().infinity();
        terminal.print(table.line(rows.of(outcome))
                + (infinity == null ? "" : "  Infinite: " + infinity)
                + (comparison == null ? "" : "  Testing result: " + comparison));
        diagnostics.log(outcome);
    }

    @Override
    public void finish() {
        if (unreached > 0) {
            terminal.print(
                    "Not reached: " + Words.count(unreached / rows.labels().size(), "point"));
        }
    }
}
