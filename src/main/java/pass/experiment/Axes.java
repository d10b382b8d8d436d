package pass.experiment;

import java.awt.Color;
import java.awt.Font;
import java.text.FieldPosition;
import java.text.NumberFormat;
import java.text.ParsePosition;
import java.util.Arrays;
import java.util.List;
import org.jfree.chart.axis.LogAxis;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.NumberTickUnit;
import org.jfree.chart.axis.NumberTickUnitSource;
import org.jfree.chart.axis.SymbolAxis;
import org.jfree.chart.axis.ValueAxis;
import pass.export.Decimals;

/** The axes of a plot, each with a fixed range that leaves a margin around its values. */
final class Axes {
    static final Font FONT = new Font(Font.SANS_SERIF, Font.PLAIN, 13);

    private static final double MARGIN = 0.06;
    /** Values that are closer, relatively, are drawn as level: their differences are rounding. */
    private static final double LEAST_SPAN = 1e-9;
    /** The chart library's arithmetic overflows beyond this. */
    private static final double LARGEST = 1e300;

    private static final int LOG_TICKS = 8;

    private Axes() {}

    static ValueAxis horizontal(String name, List<Row> rows) {
        double[] values = rows.stream().mapToDouble(row -> position(row, name)).toArray();
        boolean isLog = Arrays.stream(values).allMatch(x -> x > 0) && Curves.callForLog(Arrays.stream(values));
        ValueAxis axis = isLog ? log(name, values) : linear(name, values, MARGIN / 2);
        if (!isLog && Arrays.stream(values).allMatch(x -> x == Math.rint(x))) {
            axis.setStandardTickUnits(new NumberTickUnitSource(/* integers= */ true));
        }
        return axis;
    }

    static double position(Row row, String axis) {
        return clamp(Double.parseDouble(row.constant(axis)), -LARGEST, LARGEST);
    }

    static double clamp(double value, double least, double greatest) {
        return Math.max(least, Math.min(greatest, value));
    }

    static ValueAxis vertical(String label, double[] values, boolean isLog) {
        return isLog ? log(label, values) : linear(label, values, MARGIN);
    }

    /** False is at 0, undecided at 1, and true at 2. */
    static ValueAxis verdicts(String label) {
        SymbolAxis axis = new SymbolAxis(null, new String[] {"false", Row.UNDECIDED, "true"});
        axis.setGridBandsVisible(false);
        return styled(axis, label, -0.5, 2.5);
    }

    private static ValueAxis linear(String label, double[] values, double margin) {
        double[] finite = Arrays.stream(values).filter(Double::isFinite).toArray();
        double least = clamp(Arrays.stream(finite).min().orElse(0), -LARGEST, LARGEST);
        double greatest = clamp(Arrays.stream(finite).max().orElse(1), -LARGEST, LARGEST);
        double size = Math.max(Math.abs(least), Math.abs(greatest));
        double room = greatest - least > LEAST_SPAN * size ? margin * (greatest - least) : size == 0 ? 1 : size / 10;
        room = Math.max(room, 1 / LARGEST);
        NumberAxis axis = new NumberAxis();
        axis.setStandardTickUnits(new NumberTickUnitSource());
        axis.setNumberFormatOverride(new Ticks(room));
        return styled(axis, label, least - room, greatest + room);
    }

    private static ValueAxis log(String label, double[] values) {
        double[] powers = Arrays.stream(values)
                .filter(x -> x > 0 && Double.isFinite(x))
                .map(x -> Math.log10(clamp(x, 1 / LARGEST, LARGEST)))
                .sorted()
                .toArray();
        double span = Math.max(1, powers[powers.length - 1] - powers[0]);
        double room = Math.min(MARGIN * span, 5);
        LogAxis axis = new LogAxis();
        axis.setSmallestValue(Double.MIN_NORMAL);
        axis.setTickUnit(new NumberTickUnit(Math.ceil(span / LOG_TICKS)));
        axis.setNumberFormatOverride(new Ticks(0));
        return styled(axis, label, Math.pow(10, powers[0] - room), Math.pow(10, powers[powers.length - 1] + room));
    }

    private static ValueAxis styled(ValueAxis axis, String label, double lower, double upper) {
        axis.setRange(lower, upper);
        axis.setLabel(label);
        axis.setLabelFont(FONT.deriveFont(14f));
        axis.setTickLabelFont(FONT);
        axis.setTickLabelPaint(Color.DARK_GRAY);
        return axis;
    }

    /** Numbers as the rest of pass prints them, in every locale. */
    private static final class Ticks extends NumberFormat {
        private static final long serialVersionUID = 1;
        private static final int DIGITS = 12;

        /** Ticks are sums of steps, so the one at zero may be off by this much. */
        private final double noise;

        Ticks(double scale) {
            noise = scale * LEAST_SPAN;
        }

        @Override
        public StringBuffer format(double number, StringBuffer text, FieldPosition field) {
            return text.append(Decimals.nearest(Math.abs(number) < noise ? 0 : number, DIGITS));
        }

        @Override
        public StringBuffer format(long number, StringBuffer text, FieldPosition field) {
            return format((double) number, text, field);
        }

        @Override
        public Number parse(String text, ParsePosition position) {
            throw new UnsupportedOperationException("ticks are only written");
        }
    }
}
