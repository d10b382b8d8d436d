package pass.experiment;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import pass.export.Decimals;
import pass.model.Bounds;
import pass.model.Tolerance;

/** Rows as aligned text. The widths are fixed beforehand, so that each row can be shown as soon as it is known. */
public final class Table {
    private static final int VALUE_WIDTH = 14;
    private static final int INTERVAL_WIDTH = 32;
    private static final int STATUS_WIDTH = 9;

    private final List<String> names;
    private final List<String> properties;
    private final Tolerance tolerance;
    private final List<Integer> widths = new ArrayList<>();

    /** {@code constants} has the values in each column. */
    public Table(Map<String, List<String>> constants, List<String> properties, Tolerance tolerance) {
        this.names = List.copyOf(constants.keySet());
        this.properties = properties;
        this.tolerance = tolerance;
        constants.forEach((name, values) -> widths.add(width(name, values)));
        if (properties.size() > 1) {
            widths.add(width("property", properties));
        }
        widths.addAll(List.of(VALUE_WIDTH, INTERVAL_WIDTH, STATUS_WIDTH));
    }

    /** A lone property stands above the table, and gets no column. */
    public String header() {
        String title = properties.size() == 1 ? Row.oneLine(properties.get(0)) + "\n" : "";
        return title + line(new ArrayList<>(names), "property", "value", "interval", "status");
    }

    public String line(Row row) {
        List<String> constants = new ArrayList<>();
        for (String name : names) {
            constants.add(row.constant(name));
        }
        Bounds bounds = row.bounds();
        String interval = bounds == null ? "" : Decimals.interval(bounds, Decimals.digits(bounds, tolerance));
        String status = row.status() + (row.message().isEmpty() ? "" : ": " + row.message());
        return line(constants, row.property(), row.value(), interval, status);
    }

    private String line(List<String> cells, String property, String value, String interval, String status) {
        if (properties.size() > 1) {
            cells.add(property);
        }
        cells.addAll(List.of(value, interval, status));
        StringBuilder line = new StringBuilder();
        for (int column = 0; column < cells.size(); column++) {
            String cell = Row.oneLine(cells.get(column));
            line.append(column == 0 ? "" : "  ").append(cell);
            line.append(" ".repeat(Math.max(0, widths.get(column) - cell.length())));
        }
        return line.toString();
    }

    private static int width(String heading, List<String> values) {
        int width = heading.length();
        for (String value : values) {
            width = Math.max(width, Row.oneLine(value).length());
        }
        return width;
    }
}
