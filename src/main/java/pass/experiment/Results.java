package pass.experiment;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import pass.model.Bounds;
import pass.model.InputException;
import pass.model.Span;

/** The rows of several CSV files as one experiment. Faults are {@link InputException}s. */
public final class Results {
    /** Bounds that were saved by a spreadsheet may be rounded this much, relatively. */
    private static final double ROUNDING = 1e-9;

    private static final int GAPS_NAMED = 8;

    private final List<String> constants = new ArrayList<>();
    private final Map<List<String>, Row> rows = new LinkedHashMap<>();
    private final Map<List<String>, Path> origins = new HashMap<>();
    /** For each size of grid, how many properties each of its points has a row for. */
    private final Map<Long, Map<Long, Set<String>>> covered = new LinkedHashMap<>();

    public Results(List<Path> files) {
        for (Path file : files) {
            ResultsReader reader = new ResultsReader(file);
            if (file.equals(files.get(0)) && constants.isEmpty()) {
                constants.addAll(reader.constants());
            } else if (!Set.copyOf(constants).equals(Set.copyOf(reader.constants()))) {
                throw new InputException(
                        Span.NONE,
                        file + " has the constants " + reader.constants() + ", but " + files.get(0) + " has "
                                + constants);
            }
            for (Row row : reader.rows()) {
                add(row, file);
            }
        }
    }

    public List<String> constants() {
        return List.copyOf(constants);
    }

    /** Ordered by the constants, the first one first, and then as in the files. */
    public List<Row> rows() {
        return rows.values().stream().sorted(this::compare).toList();
    }

    private int compare(Row row, Row other) {
        int order = 0;
        for (int i = 0; i < constants.size() && order == 0; i++) {
            order = Row.compare(row.constant(constants.get(i)), other.constant(constants.get(i)));
        }
        return order;
    }

    /** A line for each sharded grid that the files do not cover. */
    public List<String> gaps() {
        List<String> gaps = new ArrayList<>();
        covered.forEach((size, points) -> {
            int properties = points.values().stream().mapToInt(Set::size).max().orElse(0);
            long missing = size
                    - points.values().stream()
                            .filter(its -> its.size() == properties)
                            .count();
            if (missing > 0) {
                String numbers = LongStream.rangeClosed(1, size)
                        .filter(number -> points.getOrDefault(number, Set.of()).size() < properties)
                        .limit(GAPS_NAMED)
                        .mapToObj(Long::toString)
                        .collect(Collectors.joining(", "));
                gaps.add("results are missing for " + missing + " of " + size + " points: " + numbers
                        + (missing > GAPS_NAMED ? ", ..." : ""));
            }
        });
        return gaps;
    }

    /** The distinct values of each constant. */
    public static Map<String, List<String>> values(List<Row> rows) {
        Map<String, Set<String>> seen = new LinkedHashMap<>();
        for (Row row : rows) {
            row.constants()
                    .forEach((name, value) -> seen.computeIfAbsent(name, key -> new LinkedHashSet<>())
                            .add(value));
        }
        Map<String, List<String>> values = new LinkedHashMap<>();
        seen.forEach((name, its) -> values.put(name, List.copyOf(its)));
        return values;
    }

    private void add(Row row, Path file) {
        Row.Position position = row.position();
        if (position != null) {
            covered.computeIfAbsent(position.points(), key -> new HashMap<>())
                    .computeIfAbsent(position.number(), key -> new TreeSet<>())
                    .add(row.property());
        }
        List<String> key = new ArrayList<>(constants.stream().map(row::constant).toList());
        key.add(row.property());
        Row earlier = rows.get(key);
        if (earlier != null && contradict(earlier, row)) {
            throw new InputException(
                    Span.NONE,
                    origins.get(key) + " and " + file + " disagree on " + Row.oneLine(row.property())
                            + (constants.isEmpty() ? "" : " at " + Row.oneLine(row.describe(constants))),
                    "hint: are they from different models?");
        } else if (earlier == null || isBetter(row, earlier)) {
            rows.put(key, row);
            origins.put(key, file);
        }
    }

    private static boolean contradict(Row row, Row other) {
        if (row.status() == Row.Status.ESTIMATE || other.status() == Row.Status.ESTIMATE) {
            return false;
        } else if (Set.of("true", "false").equals(new TreeSet<>(List.of(row.value(), other.value())))) {
            return true;
        } else if (row.bounds() == null || other.bounds() == null) {
            return false;
        }
        Bounds common = row.bounds().intersect(other.bounds());
        return common.lower() - common.upper()
                > ROUNDING * Math.min(Math.abs(common.lower()), Math.abs(common.upper()));
    }

    /** A point that was run again, say with more time, keeps its best result. */
    private static boolean isBetter(Row row, Row other) {
        return row.status() != other.status() ? row.status().compareTo(other.status()) < 0 : width(row) < width(other);
    }

    private static double width(Row row) {
        Bounds bounds = row.bounds();
        return bounds == null ? Double.POSITIVE_INFINITY : bounds.width();
    }
}
