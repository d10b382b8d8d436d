package pass.experiment;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Shape;
import java.awt.Stroke;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jfree.chart.LegendItem;
import org.jfree.chart.LegendItemCollection;
import org.jfree.chart.util.ShapeUtils;
import pass.experiment.Curves.Curve;

/** How each curve looks, and the key to those looks. */
final class Legend {
    static final Shape DOT = new Ellipse2D.Double(-3, -3, 6, 6);

    /** Okabe and Ito's colours, which people with colour blindness can tell apart. */
    private static final int[] COLOURS = {0x0072B2, 0xD55E00, 0x009E73, 0xCC79A7, 0xE69F00, 0x56B4E9, 0x000000};

    private static final float[][] DASHES = {{8, 5}, {2, 4}, {10, 4, 2, 4}};
    private static final int LONGEST_LABEL = 70;

    /** Stands at the edge of a panel for a value that has no place in it. */
    enum Mark {
        ABOVE("infinite", ShapeUtils.createUpTriangle(5)),
        BELOW("0 on a log axis, or minus infinity", ShapeUtils.createDownTriangle(5)),
        FAILED("error", ShapeUtils.createDiagonalCross(4, 0.7f));

        private final String meaning;

        @SuppressWarnings("ImmutableEnumChecker")
        final Shape shape;

        Mark(String meaning, Shape shape) {
            this.meaning = meaning;
            this.shape = shape;
        }
    }

    record Look(Color colour, Stroke stroke, boolean hasDots) {}

    /** A label keeps its look from panel to panel. */
    private final Map<String, Look> looks = new LinkedHashMap<>();

    private final Set<Mark> marks = EnumSet.noneOf(Mark.class);
    private final boolean namesProperties;
    private int guides;

    Legend(Curves curves) {
        namesProperties =
                curves.panels().stream().anyMatch(panel -> properties(panel).size() > 1);
    }

    /** Those that the vertical axis is about. */
    static List<String> properties(List<Curve> panel) {
        return panel.stream()
                .filter(curve -> !isGuide(curve, panel))
                .map(Curve::property)
                .distinct()
                .toList();
    }

    /** A level curve among others is there to compare them with. */
    private static boolean isGuide(Curve curve, List<Curve> panel) {
        return curve.isLevel() && !panel.stream().allMatch(Curve::isLevel);
    }

    static String shortened(String text, int length) {
        String line = Row.oneLine(text);
        return line.length() <= length ? line : line.substring(0, line.offsetByCodePoints(length - 1, -1)) + "...";
    }

    Look look(Curve curve, List<Curve> panel) {
        String label = curve.setting().isEmpty()
                ? curve.property()
                : namesProperties ? curve.property() + ", " + curve.setting() : curve.setting();
        return looks.computeIfAbsent(
                label,
                key -> isGuide(curve, panel)
                        ? new Look(Color.GRAY, stroke(1.2f, 1 + guides++), /* hasDots= */ false)
                        : numbered(looks.size() - guides));
    }

    private static Look numbered(int index) {
        Color colour = new Color(COLOURS[index % COLOURS.length]);
        return new Look(colour, stroke(2, index / COLOURS.length), /* hasDots= */ true);
    }

    private static Stroke stroke(float width, int pattern) {
        float[] dashes = pattern == 0 ? null : DASHES[(pattern - 1) % DASHES.length];
        return new BasicStroke(width, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, dashes, 0);
    }

    void explain(Mark mark) {
        marks.add(mark);
    }

    LegendItemCollection items() {
        LegendItemCollection items = new LegendItemCollection();
        Shape line = new Line2D.Double(-12, 0, 12, 0);
        looks.forEach((label, look) -> items.add(
                new LegendItem(shortened(label, LONGEST_LABEL), null, null, null, line, look.stroke(), look.colour())));
        for (Mark mark : marks) {
            items.add(new LegendItem(mark.meaning, null, null, null, mark.shape, Color.DARK_GRAY));
        }
        return items;
    }
}
