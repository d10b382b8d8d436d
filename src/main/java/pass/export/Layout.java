package pass.export;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.eclipse.elk.alg.layered.options.CycleBreakingStrategy;
import org.eclipse.elk.alg.layered.options.LayeredOptions;
import org.eclipse.elk.core.RecursiveGraphLayoutEngine;
import org.eclipse.elk.core.math.KVector;
import org.eclipse.elk.core.options.CoreOptions;
import org.eclipse.elk.core.options.Direction;
import org.eclipse.elk.core.options.PortConstraints;
import org.eclipse.elk.core.options.PortSide;
import org.eclipse.elk.core.util.ElkUtil;
import org.eclipse.elk.core.util.NullElkProgressMonitor;
import org.eclipse.elk.graph.ElkConnectableShape;
import org.eclipse.elk.graph.ElkEdge;
import org.eclipse.elk.graph.ElkLabel;
import org.eclipse.elk.graph.ElkNode;
import org.eclipse.elk.graph.ElkPort;
import org.eclipse.elk.graph.ElkShape;
import org.eclipse.elk.graph.util.ElkGraphUtil;

/** A graph with coordinates, from ELK's layered algorithm. The sizes are those in which the page draws. */
final class Layout {
    private static final double CHARACTER_WIDTH = 7.25;
    private static final double LINE_HEIGHT = 16;
    private static final double PADDING = 8;
    /** The width of a distribution's triangle, which has its label on the right. */
    private static final double TRIANGLE = 26;

    private final Graph graph;
    private final ElkNode root = ElkGraphUtil.createGraph();
    private final Map<String, ElkConnectableShape> entries = new HashMap<>();
    private final Map<String, ElkConnectableShape> exits = new HashMap<>();
    private final List<ElkEdge> edges = new ArrayList<>();

    Layout(Graph graph) {
        this.graph = graph;
        root.setProperty(CoreOptions.ALGORITHM, LayeredOptions.ALGORITHM_ID);
        root.setProperty(CoreOptions.DIRECTION, Direction.DOWN);
        root.setProperty(LayeredOptions.CYCLE_BREAKING_STRATEGY, CycleBreakingStrategy.DEPTH_FIRST);
        root.setProperty(LayeredOptions.SPACING_NODE_NODE_BETWEEN_LAYERS, 14.0);
        root.setProperty(LayeredOptions.SPACING_EDGE_NODE_BETWEEN_LAYERS, 14.0);
        root.setProperty(LayeredOptions.SPACING_EDGE_NODE, 14.0);
        root.setProperty(LayeredOptions.THOROUGHNESS, 3);
        graph.nodes().forEach(this::add);
        graph.arcs().forEach(this::add);
        new RecursiveGraphLayoutEngine().layout(root, new NullElkProgressMonitor());
    }

    private void add(Graph.Node node) {
        ElkNode box = ElkGraphUtil.createNode(root);
        double width = CHARACTER_WIDTH
                * node.lines().stream().mapToInt(String::length).max().orElse(0);
        double height = LINE_HEIGHT * node.lines().size();
        if (node.shape() == Graph.Shape.DISTRIBUTION) {
            box.setDimensions(TRIANGLE + width, height + PADDING);
            box.setProperty(CoreOptions.PORT_CONSTRAINTS, PortConstraints.FIXED_POS);
            entries.put(node.id(), port(box, PortSide.NORTH, 0));
            exits.put(node.id(), port(box, PortSide.SOUTH, box.getHeight()));
        } else {
            box.setDimensions(width + 2 * PADDING, height + PADDING + (node.shape() == Graph.Shape.STATE ? 4 : 0));
            entries.put(node.id(), box);
            exits.put(node.id(), box);
        }
    }

    private static ElkPort port(ElkNode box, PortSide side, double y) {
        ElkPort port = ElkGraphUtil.createPort(box);
        port.setProperty(CoreOptions.PORT_SIDE, side);
        port.setLocation(TRIANGLE / 2, y);
        return port;
    }

    private void add(Graph.Arc arc) {
        ElkEdge edge = ElkGraphUtil.createSimpleEdge(
                Objects.requireNonNull(exits.get(arc.from())), Objects.requireNonNull(entries.get(arc.to())));
        if (!arc.label().isEmpty()) {
            ElkLabel label = ElkGraphUtil.createLabel(arc.label(), edge);
            label.setDimensions(CHARACTER_WIDTH * arc.label().length() + 4, LINE_HEIGHT);
        }
        edges.add(edge);
    }

    /** Writes the graph as one object. */
    void write(JsonGenerator json) throws IOException {
        json.writeStartObject();
        writeBox(json, root);
        json.writeArrayFieldStart("nodes");
        for (int i = 0; i < graph.nodes().size(); i++) {
            Graph.Node node = graph.nodes().get(i);
            json.writeStartObject();
            json.writeStringField("id", node.id());
            json.writeStringField(
                    "style", word(node.shape()) + " " + word(node.fill()) + (node.isPivot() ? " pivot" : ""));
            json.writeStringField("text", String.join("\n", node.lines()));
            json.writeStringField("detail", node.detail());
            writeBox(json, root.getChildren().get(i));
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeArrayFieldStart("arcs");
        for (int i = 0; i < edges.size(); i++) {
            writeArc(json, graph.arcs().get(i), edges.get(i));
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    private static void writeArc(JsonGenerator json, Graph.Arc arc, ElkEdge edge) throws IOException {
        json.writeStartObject();
        json.writeStringField("from", arc.from());
        json.writeStringField("to", arc.to());
        json.writeStringField("style", word(arc.use()));
        json.writeArrayFieldStart("points");
        for (KVector point : ElkUtil.createVectorChain(edge.getSections().get(0))) {
            json.writeArray(new long[] {Math.round(point.x), Math.round(point.y)}, 0, 2);
        }
        json.writeEndArray();
        for (ElkLabel label : edge.getLabels()) {
            json.writeStringField("text", arc.label());
            writeBox(json, label);
        }
        json.writeEndObject();
    }

    private static void writeBox(JsonGenerator json, ElkShape shape) throws IOException {
        json.writeArrayFieldStart("box");
        for (double value : new double[] {shape.getX(), shape.getY(), shape.getWidth(), shape.getHeight()}) {
            json.writeNumber(Math.round(value));
        }
        json.writeEndArray();
    }

    private static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
