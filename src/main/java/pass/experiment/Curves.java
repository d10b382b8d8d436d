package pass.experiment;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import pass.model.Bounds;
import pass.model.InputException;
import pass.model.Span;

/**
 * Rows arranged for a plot.
 *
 * @param axis the constant along the horizontal axis
 * @param title the constants that have one value throughout
 * @param panels stacked; properties share one if their values are all from 0 to 1
 */
record Curves(String axis, String title, List<List<Curve>> panels) {
    /** More cannot be told apart. */
    static final int MOST_SETTINGS = 24;

    private static final double LOG_SPREAD = 1000;
    private static final double LOG_SKEW = 10;

    /**
     * One property along the axis, with the other constants fixed.
     *
     * @param setting the values of those that vary, if they make a difference
     */
    record Curve(String property, String setting, List<Row> rows) {
        /** Whether it is exactly one number throughout, such as the property {@code 0.5}. */
        boolean isLevel() {
            Bounds first = rows.get(0).bounds();
            return setting.isEmpty()
                    && rows.size() > 1
                    && first != null
                    && first.upper() <= Math.nextUp(first.lower())
                    && rows.stream().allMatch(row -> first.equals(row.bounds()));
        }
    }

    static Curves of(List<Row> rows) {
        Map<String, List<String>> values = Results.values(rows);
        String axis = axis(values);
        List<String> fixed = new ArrayList<>();
        List<String> varying = new ArrayList<>();
        values.forEach((name, choices) -> (choices.size() == 1 ? fixed : varying).add(name));
        fixed.remove(axis);
        varying.remove(axis);
        Map<String, List<Row>> byProperty = new LinkedHashMap<>();
        for (Row row : rows) {
            byProperty.computeIfAbsent(row.property(), key -> new ArrayList<>()).add(row);
        }
        List<List<Curve>> panels = new ArrayList<>();
        List<Curve> shared = new ArrayList<>();
        byProperty.forEach((property, its) -> {
            List<Curve> panel = its.stream().allMatch(Curves::isFraction) ? shared : new ArrayList<>();
            if (panel.isEmpty()) {
                panels.add(panel);
            }
            panel.addAll(curves(property, its, axis, varying));
        });
        return new Curves(axis, rows.get(0).describe(fixed), panels);
    }

    /** The numeric constant with the most values; of several, the last. */
    static String axis(Map<String, List<String>> values) {
        String axis = null;
        int most = 0;
        for (Map.Entry<String, List<String>> constant : values.entrySet()) {
            List<String> choices = constant.getValue();
            if (choices.size() >= most
                    && (choices instanceof Range || choices.stream().allMatch(text -> Range.decimal(text) != null))) {
                axis = constant.getKey();
                most = choices.size();
            }
        }
        int longest = values.values().stream().mapToInt(List::size).max().orElse(0);
        if (axis == null || (most == 1 && longest > 1)) {
            throw new InputException(
                    Span.NONE, "a plot needs a constant that varies, and whose values are all numbers");
        }
        return axis;
    }

    static void requireFew(long settings) {
        if (settings > MOST_SETTINGS) {
            throw new InputException(
                    Span.NONE,
                    "the plot would have " + settings + " lines for each property, and " + MOST_SETTINGS
                            + " can be told apart",
                    "hint: the constant with the most values runs along the axis; give the others fewer");
        }
    }

    /** Whether the values span three powers of ten, and a linear axis would press half of them into its lowest tenth. */
    static boolean callForLog(DoubleStream values) {
        double[] sorted =
                values.filter(Double::isFinite).filter(x -> x != 0).distinct().toArray();
        Arrays.sort(sorted);
        if (sorted.length < 3 || sorted[0] < 0) {
            return false;
        }
        double greatest = sorted[sorted.length - 1];
        return greatest >= LOG_SPREAD * sorted[0] && greatest >= LOG_SKEW * sorted[(sorted.length - 1) / 2];
    }

    private static boolean isFraction(Row row) {
        Bounds bounds = row.bounds();
        return !row.isVerdict() && (bounds == null || (bounds.lower() >= 0 && bounds.upper() <= 1));
    }

    private static List<Curve> curves(String property, List<Row> rows, String axis, List<String> varying) {
        Map<String, List<Row>> bySetting = new LinkedHashMap<>();
        for (Row row : rows) {
            bySetting
                    .computeIfAbsent(row.describe(varying), key -> new ArrayList<>())
                    .add(row);
        }
        requireFew(bySetting.size());
        List<Curve> curves = new ArrayList<>();
        bySetting.forEach((setting, its) -> {
            its.sort(Comparator.comparing(row -> row.constant(axis), Row::compare));
            curves.add(new Curve(property, setting, its));
        });
        boolean coincide = curves.size() > 1
                && curves.stream().map(curve -> shape(curve, axis)).distinct().count() == 1;
        return coincide ? List.of(new Curve(property, "", curves.get(0).rows())) : curves;
    }

    private static List<String> shape(Curve curve, String axis) {
        return curve.rows().stream()
                .map(row -> row.constant(axis) + " " + row.value() + " " + row.bounds())
                .toList();
    }
}
