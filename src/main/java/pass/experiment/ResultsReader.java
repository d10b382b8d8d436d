package pass.experiment;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import pass.export.Csv;
import pass.files.WholeFiles;
import pass.model.Bounds;
import pass.model.InputException;
import pass.model.Span;

/** Reads a results file, also after a spreadsheet has saved it. Faults are {@link InputException}s. */
final class ResultsReader {
    private static final List<String> REQUIRED = List.of("property", "lower", "upper", "status");
    private static final String SEPARATORS = ",;\t|";
    /** A title and notes may stand above the header. */
    private static final int MOST_TITLE_ROWS = 20;

    private static final Pattern POSITION = Pattern.compile("([1-9]\\d{0,14}) of (\\d{1,15})");
    private static final Pattern COMMA_DECIMAL = Pattern.compile("[-+]?\\d+,\\d+([eE][-+]?\\d+)?");
    private static final Pattern GROUPED = Pattern.compile("[-+]?[1-9]\\d{0,2}[.,]\\d{3}");

    private final Path file;
    private final Map<String, Integer> constants = new LinkedHashMap<>();
    private final Map<String, Integer> columns = new HashMap<>();
    private final List<CsvRecord> records = new ArrayList<>();
    private final boolean hasDecimalCommas;
    private List<String> header = List.of();

    ResultsReader(Path file) {
        this.file = file;
        for (int i = 0; header.isEmpty(); i++) {
            if (i == SEPARATORS.length()) {
                throw new InputException(
                        Span.NONE,
                        file + " has no header with the columns " + String.join(", ", REQUIRED),
                        "hint: pass combine reads the files that --export-results writes");
            }
            read(SEPARATORS.charAt(i));
        }
        hasDecimalCommas = records.stream()
                .flatMap(record -> record.getFields().stream().map(ResultsReader::trimmed))
                .anyMatch(cell -> COMMA_DECIMAL.matcher(cell).matches()
                        && !GROUPED.matcher(cell).matches());
    }

    List<String> constants() {
        return List.copyOf(constants.keySet());
    }

    List<Row> rows() {
        return records.stream().map(this::row).toList();
    }

    private void read(char separator) {
        try (CsvReader<CsvRecord> csv = CsvReader.builder()
                .fieldSeparator(separator)
                .detectBomHeader(true)
                .acceptCharsAfterQuotes(true)
                .ofCsvRecord(file)) {
            Iterator<CsvRecord> all = csv.iterator();
            for (int i = 0; i <= MOST_TITLE_ROWS && header.isEmpty() && all.hasNext(); i++) {
                CsvRecord record = all.next();
                if (headings(record).containsAll(REQUIRED)) {
                    readHeader(record);
                }
            }
            while (!header.isEmpty() && all.hasNext()) {
                CsvRecord record = all.next();
                // Files that were joined end to end repeat their header.
                List<String> cells = headings(record);
                if (!cells.stream().allMatch(String::isEmpty) && !cells.equals(header)) {
                    records.add(record);
                }
            }
        } catch (IOException failure) {
            throw unreadable(WholeFiles.reason(failure, "no such file"));
        } catch (UncheckedIOException | CsvParseException failure) {
            throw unreadable(String.valueOf((failure.getCause() == null ? failure : failure.getCause()).getMessage()));
        }
    }

    private static List<String> headings(CsvRecord record) {
        return record.getFields().stream()
                .map(cell -> trimmed(cell).toLowerCase(Locale.ROOT))
                .toList();
    }

    private void readHeader(CsvRecord record) {
        header = headings(record);
        for (int column = 0; column < header.size(); column++) {
            String heading = trimmed(record.getField(column));
            boolean isTaken = Cells.isResultColumn(heading)
                    ? columns.put(header.get(column), column) != null
                    : !heading.isEmpty()
                            && constants.put(heading.replaceFirst("^" + Cells.CONSTANT, ""), column) != null;
            if (isTaken) {
                throw fault(record, "two columns are called '" + heading + "'");
            }
        }
    }

    private Row row(CsvRecord record) {
        for (int column = header.size(); column < record.getFieldCount(); column++) {
            if (!cell(record, column).isEmpty()) {
                throw fault(record, "the row has more cells than the header");
            }
        }
        Row.Status status = status(record);
        Map<String, String> values = new LinkedHashMap<>();
        constants.forEach((name, column) -> {
            if (cell(record, column).isEmpty()) {
                throw fault(record, "the constant " + name + " has no value");
            }
            values.put(name, canonical(record, cell(record, column)));
        });
        String property = cell(record, "property");
        if (property.isEmpty()) {
            throw fault(record, "the row names no property");
        }
        String value = withPoint(record, cell(record, "value"));
        Row row = new Row(values, property, value, bounds(record), status, cell(record, "message"), position(record));
        if (row.bounds() == null && status != Row.Status.ERROR && !row.isVerdict()) {
            throw fault(record, "the row has no bounds");
        }
        return row;
    }

    private Row.Status status(CsvRecord record) {
        String text = cell(record, "status");
        for (Row.Status status : Row.Status.values()) {
            if (status.toString().equalsIgnoreCase(text)) {
                return status;
            }
        }
        throw fault(record, "the status is '" + text + "', not one of " + List.of(Row.Status.values()));
    }

    private @Nullable Bounds bounds(CsvRecord record) {
        if (cell(record, "lower").isEmpty() && cell(record, "upper").isEmpty()) {
            return null;
        }
        Bounds bounds = new Bounds(number(record, "lower"), number(record, "upper"));
        if (bounds.lower() > bounds.upper()) {
            throw fault(record, "lower is greater than upper");
        }
        return bounds;
    }

    private double number(CsvRecord record, String column) {
        String text = withPoint(record, cell(record, column));
        BigDecimal number = Range.decimal(text);
        if (number != null) {
            return number.doubleValue();
        } else if (text.matches("(?i)-?inf(inity)?")) {
            return text.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
        }
        throw fault(record, column + " is '" + text + "', which is no plain number");
    }

    private Row.@Nullable Position position(CsvRecord record) {
        String text = cell(record, Cells.POSITION);
        Matcher parts = POSITION.matcher(text);
        if (text.isEmpty()) {
            return null;
        } else if (!parts.matches() || Long.parseLong(parts.group(1)) > Long.parseLong(parts.group(2))) {
            throw fault(record, "the point is '" + text + "', not like '3 of 12'");
        }
        return new Row.Position(Long.parseLong(parts.group(1)), Long.parseLong(parts.group(2)));
    }

    /** So that 0.50 and 0,5 are one value of a constant. */
    private String canonical(CsvRecord record, String cell) {
        String text = withPoint(record, cell);
        BigDecimal number = Range.decimal(text);
        return number == null ? text : Range.text(number);
    }

    /** Undoes what spreadsheets do to numbers and truth values. */
    private String withPoint(CsvRecord record, String cell) {
        String text = Normalizer.normalize(cell, Normalizer.Form.NFKC).replace('\u2212', '-');
        if (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) {
            return text.toLowerCase(Locale.ROOT);
        } else if (GROUPED.matcher(text).matches() && text.contains(",") != hasDecimalCommas) {
            throw fault(record, "'" + text + "' may have a decimal mark or a thousands separator: save plain numbers");
        }
        return COMMA_DECIMAL.matcher(text).matches() ? text.replace(',', '.') : text;
    }

    private String cell(CsvRecord record, String column) {
        return cell(record, columns.getOrDefault(column, Integer.MAX_VALUE));
    }

    private static String cell(CsvRecord record, int column) {
        return column < record.getFieldCount() ? Csv.unguarded(trimmed(record.getField(column))) : "";
    }

    private static String trimmed(String cell) {
        return cell.replace('\u00A0', ' ').replace("\uFEFF", "").strip();
    }

    private InputException fault(CsvRecord record, String problem) {
        return new InputException(
                Span.NONE, file + ", line " + record.getStartingLineNumber() + ": " + Row.oneLine(problem));
    }

    private InputException unreadable(String reason) {
        return new InputException(Span.NONE, "cannot read " + file + ": " + reason);
    }
}
