package pass.experiment;

import java.awt.BasicStroke;
import java.awt.Color;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.DatasetRenderingOrder;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.DeviationRenderer;
import org.jfree.chart.renderer.xy.XYErrorRenderer;
import org.jfree.chart.renderer.xy.XYItemRenderer;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.data.xy.XYDataset;
import org.jfree.data.xy.XYSeries;
import org.jfree.data.xy.XYSeriesCollection;
import org.jfree.data.xy.YIntervalSeries;
import org.jfree.data.xy.YIntervalSeriesCollection;
import org.jspecify.annotations.Nullable;
import pass.experiment.Curves.Curve;
import pass.experiment.Legend.Look;
import pass.experiment.Legend.Mark;
import pass.model.Bounds;

/** Curves over one vertical axis. Each is a line through the values that are known, in a band between the bounds. */
final class Panel {
    /** With more points, their dots and bars would run together. */
    private static final int MOST_DOTS = 60;

    private static final int LONGEST_LABEL = 36;
    /** How far marks stand inside the edge, as a share of the axis. */
    private static final double INSET = 0.025;
    /** The height of the lanes of one verdict, as a share of the distance to the next. */
    private static final double LANES = 0.5;

    private final String horizontal;
    private final Legend legend;
    private final boolean isYesNo;
    private final boolean isLog;
    private final ValueAxis axis;
    private final XYPlot plot = new XYPlot();
    private int layers;

    Panel(List<Curve> curves, String horizontal, Legend legend) {
        this.horizontal = horizontal;
        this.legend = legend;
        List<Row> rows = curves.stream().flatMap(curve -> curve.rows().stream()).toList();
        List<String> properties = Legend.properties(curves);
        String label = properties.size() == 1 ? Legend.shortened(properties.get(0), LONGEST_LABEL) : "value";
        double[] ends = rows.stream()
                .flatMap(row -> Stream.ofNullable(row.bounds()))
                .flatMapToDouble(bounds -> DoubleStream.of(bounds.lower(), bounds.upper()))
                .toArray();
        isYesNo = rows.stream().anyMatch(Row::isVerdict);
        isLog = !isYesNo && Curves.callForLog(DoubleStream.of(ends));
        axis = isYesNo ? Axes.verdicts(label) : Axes.vertical(label, ends, isLog);
        plot.setRangeAxis(axis);
        plot.setDatasetRenderingOrder(DatasetRenderingOrder.FORWARD);
        plot.setOutlinePaint(Color.LIGHT_GRAY);
        plot.setDomainGridlinePaint(new Color(0xE8E8E8));
        plot.setRangeGridlinePaint(new Color(0xE8E8E8));
        plot.setDomainGridlineStroke(new BasicStroke(1));
        plot.setRangeGridlineStroke(new BasicStroke(1));
        for (int i = 0; i < curves.size(); i++) {
            Curve curve = curves.get(i);
            Look look = legend.look(curve, curves);
            if (!isYesNo) {
                drawBand(curve.rows(), look);
            }
            // Verdicts often coincide, so each curve has its own lane.
            drawLine(curve.rows(), look, isYesNo ? LANES * ((i + 0.5) / curves.size() - 0.5) : 0);
            for (Mark mark : Mark.values()) {
                drawMarks(curve.rows(), mark, look);
            }
        }
    }

    XYPlot plot() {
        return plot;
    }

    /** The band breaks at a point without bounds. Bars show the wide intervals, even of a point that stands alone. */
    private void drawBand(List<Row> rows, Look look) {
        YIntervalSeriesCollection stretches = new YIntervalSeriesCollection();
        YIntervalSeries wide = new YIntervalSeries("wide");
        YIntervalSeries stretch = null;
        for (Row row : rows) {
            Bounds bounds = row.bounds();
            if (bounds == null || mark(row) != null) {
                stretch = null;
                continue;
            } else if (stretch == null) {
                stretch = new YIntervalSeries(stretches.getSeriesCount());
                stretches.addSeries(stretch);
            }
            double x = Axes.position(row, horizontal);
            double lower = onAxis(bounds.lower());
            double upper = onAxis(bounds.upper());
            stretch.add(x, lower, lower, upper);
            if (row.status() != Row.Status.CONVERGED || row.value().equals(Row.RANGE)) {
                wide.add(x, lower, lower, upper);
            }
        }
        DeviationRenderer band = new DeviationRenderer(/* lines= */ false, /* shapes= */ false);
        band.setAlpha(0.22f);
        band.setAutoPopulateSeriesFillPaint(false);
        band.setDefaultFillPaint(look.colour());
        add(stretches, band, look);
        if (wide.getItemCount() <= MOST_DOTS) {
            YIntervalSeriesCollection bars = new YIntervalSeriesCollection();
            bars.addSeries(wide);
            XYErrorRenderer whiskers = new XYErrorRenderer();
            whiskers.setDefaultShapesVisible(false);
            whiskers.setDrawXError(false);
            whiskers.setErrorStroke(new BasicStroke(1));
            add(bars, whiskers, look);
        }
    }

    private void drawLine(List<Row> rows, Look look, double shift) {
        XYSeries line = new XYSeries("line", /* autoSort= */ false);
        for (Row row : rows) {
            Double height = height(row);
            line.add(Axes.position(row, horizontal), height == null ? Double.NaN : height + shift);
        }
        XYLineAndShapeRenderer renderer = new XYLineAndShapeRenderer(!isYesNo, /* shapes= */ true) {
            private static final long serialVersionUID = 1;

            @Override
            public boolean getItemShapeVisible(int series, int item) {
                boolean isJoined = (item > 0 && height(rows.get(item - 1)) != null)
                        || (item + 1 < rows.size() && height(rows.get(item + 1)) != null);
                return isYesNo || (look.hasDots() && rows.size() <= MOST_DOTS) || !isJoined;
            }
        };
        renderer.setSeriesShape(0, Legend.DOT);
        renderer.setSeriesStroke(0, look.stroke());
        renderer.setDrawSeriesLineAsPath(true);
        add(new XYSeriesCollection(line), renderer, look);
    }

    private void drawMarks(List<Row> rows, Mark mark, Look look) {
        double share = mark == Mark.ABOVE ? 1 - INSET : INSET;
        double height = isLog
                ? Math.pow(axis.getLowerBound(), 1 - share) * Math.pow(axis.getUpperBound(), share)
                : axis.getLowerBound() * (1 - share) + axis.getUpperBound() * share;
        XYSeries places = new XYSeries(mark, /* autoSort= */ false);
        for (Row row : rows) {
            if (mark(row) == mark) {
                places.add(Axes.position(row, horizontal), height);
            }
        }
        if (!places.isEmpty()) {
            legend.explain(mark);
            XYLineAndShapeRenderer renderer = new XYLineAndShapeRenderer(/* lines= */ false, /* shapes= */ true);
            renderer.setSeriesShape(0, mark.shape);
            add(new XYSeriesCollection(places), renderer, look);
        }
    }

    private @Nullable Mark mark(Row row) {
        Bounds bounds = row.bounds();
        if (row.status() == Row.Status.ERROR) {
            return Mark.FAILED;
        } else if (bounds == null || isYesNo) {
            return null;
        } else if (bounds.lower() == Double.POSITIVE_INFINITY) {
            return Mark.ABOVE;
        }
        return bounds.upper() == Double.NEGATIVE_INFINITY || (isLog && bounds.upper() == 0) ? Mark.BELOW : null;
    }

    /** Absent where no single value is known: the middle of wide bounds would be a guess. */
    private @Nullable Double height(Row row) {
        Bounds bounds = row.bounds();
        if (isYesNo) {
            return row.isVerdict()
                    ? (double) List.of("false", Row.UNDECIDED, "true").indexOf(row.value())
                    : null;
        } else if (bounds == null
                || mark(row) != null
                || row.status() == Row.Status.BOUNDS
                || row.value().equals(Row.RANGE)) {
            return null;
        } else if (row.status() == Row.Status.ESTIMATE) {
            BigDecimal guess = Range.decimal(row.value());
            return guess == null ? null : onAxis(guess.doubleValue());
        }
        return onAxis(bounds.lower() / 2 + bounds.upper() / 2);
    }

    private double onAxis(double value) {
        return Axes.clamp(value, axis.getLowerBound(), axis.getUpperBound());
    }

    private void add(XYDataset data, XYItemRenderer renderer, Look look) {
        for (int series = 0; series < data.getSeriesCount(); series++) {
            renderer.setSeriesPaint(series, look.colour(), /* notify= */ false);
        }
        plot.setDataset(layers, data);
        plot.setRenderer(layers++, renderer);
    }
}
