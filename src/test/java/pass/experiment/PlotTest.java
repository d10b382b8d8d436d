package pass.experiment;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.awt.Color;
import java.awt.image.BufferedImage;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.xml.parsers.DocumentBuilderFactory;
import org.jfree.chart.axis.LogAxis;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.NodeList;
import pass.model.Bounds;

class PlotTest {
    @TempDir
    Path folder;

    private static List<Row> curve(String property, String k, double... values) {
        List<Row> rows = new ArrayList<>();
        for (double value : values) {
            Map<String, String> constants = Map.of("N", Integer.toString(rows.size()), "k", k);
            rows.add(new Row(constants, property, "", Bounds.exactly(value), Row.Status.CONVERGED, "", null));
        }
        return rows;
    }

    private List<String> texts(List<Row> rows) throws Exception {
        Path file = folder.resolve("plot.svg");
        Plot.write(rows, file);
        DocumentBuilderFactory parsers = DocumentBuilderFactory.newInstance();
        parsers.setFeature("http://apache.org/xml/features/nonvalidating/load-external-dtd", false);
        NodeList texts = parsers.newDocumentBuilder().parse(file.toFile()).getElementsByTagName("text");
        return IntStream.range(0, texts.getLength())
                .mapToObj(i -> texts.item(i).getTextContent())
                .toList();
    }

    @Test
    void hasLabelsALegendAndMarksForWhatHasNoPlace() throws Exception {
        String markup = "<script>&\u00e9";
        String name = "win";
        List<Row> rows = curve(name, "1", 2, 3, Double.POSITIVE_INFINITY);
        rows.addAll(curve(name, "2", 4, 5, 6));
        rows.add(new Row(Map.of("N", "3", "k", "2"), name, "", null, Row.Status.ERROR, "faulty", null));
        rows.add(new Row(Map.of("N", "3", "k", "2"), markup, "true", null, Row.Status.CONVERGED, "", null));
        rows.addAll(curve(markup + "2", "1", 1, 2));
        rows.addAll(curve(markup + "2", "2", 1, 2));
        List<String> texts = texts(rows);
        assertTrue(texts.contains(markup + "2"), texts::toString);
        assertTrue(texts.containsAll(List.of("N", "k=1", "k=2", "infinite", "error", "true")), texts::toString);
    }

    @Test
    void aLogAxisShowsItsPowersOfTen() throws Exception {
        assertTrue(texts(curve("loss", "1", 1e-2, 1e-4, 1e-6, 0)).contains("0 on a log axis, or minus infinity"));
        LogAxis axis = (LogAxis) Axes.vertical("loss", new double[] {1e-2, 1e-6}, true);
        assertEquals("1e-6", axis.getNumberFormatOverride().format(1e-6));
    }

    @Test
    void onlySkewedPositiveValuesCallForALogAxis() {
        assertTrue(Curves.callForLog(DoubleStream.of(0, 1e-9, 1e-6, 1e-3, Double.POSITIVE_INFINITY)));
        assertFalse(Curves.callForLog(IntStream.range(1, 5000).asDoubleStream()));
        assertFalse(Curves.callForLog(DoubleStream.of(-1, 1e-6, 1e-3, 1)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "0",
                "1 1 1",
                "Infinity Infinity",
                "-1.7e308 1.7e308",
                "4.9e-324 1e-320 1e-310",
                "4.9e-324 1 1.7e308",
                "0.3 0.30000000000000004",
                "1 1.00000001"
            })
    void drawsExtremeValues(String values) throws Exception {
        double[] numbers = Arrays.stream(values.split(" "))
                .mapToDouble(Double::parseDouble)
                .toArray();
        assertTrue(texts(curve("odd", "1", numbers)).contains("odd"));
    }

    @Test
    void wideBoundsFillABand() throws Exception {
        List<Row> rows = IntStream.range(0, 2)
                .mapToObj(n -> new Row(Map.of("N", "" + n), "p", "", new Bounds(0, 1), Row.Status.BOUNDS, "", null))
                .toList();
        Path file = folder.resolve("plot.png");
        Plot.write(rows, file);
        BufferedImage image = ImageIO.read(file.toFile());
        Color middle = new Color(image.getRGB(image.getWidth() / 2, image.getHeight() / 3));
        assertEquals(1600, image.getWidth());
        assertTrue(middle.getBlue() > middle.getRed() + 20, middle::toString);
    }
}
