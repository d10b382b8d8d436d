package pass.export;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** Writes a graph in GDL, the language of aiSee and VCG. */
final class Gdl {
    private Gdl() {}

    static String of(Graph graph) {
        StringBuilder out = new StringBuilder("graph: {\ntitle: \"game\"\ndisplay_edge_labels: yes\n");
        // Viewers show no label for the outermost graph.
        out.append("node: { title: \"caption\" label: " + quote(graph.caption()) + " borderwidth: 0 }\n");
        for (Graph.Node node : graph.nodes()) {
            out.append("node: { title: \"" + node.id() + "\" label: " + quote(node.lines()))
                    .append(" shape: " + shape(node.shape()) + " color: " + colour(node.fill()))
                    .append(" borderwidth: " + (node.isPivot() ? 5 : 1))
                    .append(
                            node.detail().isEmpty()
                                    ? ""
                                    : " info1: " + quote(node.detail().lines().toList()))
                    .append(" }\n");
        }
        for (Graph.Arc arc : graph.arcs()) {
            out.append("edge: { sourcename: \"" + arc.from() + "\" targetname: \"" + arc.to() + "\"")
                    .append(arc.label().isEmpty() ? "" : " label: " + quote(List.of(arc.label())))
                    .append(" color: " + colour(arc.use()))
                    .append(" thickness: " + (arc.use() == Graph.Use.NEITHER ? 1 : 3) + " }\n");
        }
        return out.append("}\n").toString();
    }

    private static String shape(Graph.Shape shape) {
        return switch (shape) {
            case STATE -> "box";
            case DISTRIBUTION -> "triangle";
            case OMISSION -> "ellipse";
        };
    }

    private static String colour(Graph.Fill fill) {
        return switch (fill) {
            case INITIAL -> "green";
            case GOAL -> "red";
            case PLAIN -> "white";
            case GAP -> "lightgrey";
        };
    }

    private static String colour(Graph.Use use) {
        return switch (use) {
            case NEITHER -> "darkgrey";
            case LOWER -> "blue";
            case UPPER -> "red";
            case BOTH -> "purple";
        };
    }

    /** A string of lines, as GDL and DOT both write it. A control character would be a command to aiSee. */
    static String quote(List<String> lines) {
        return lines.stream()
                .map(line -> line.replace("\\", "\\\\").replace("\"", "\\\"").replaceAll("\\p{Cntrl}", " "))
                .collect(joining("\\n", "\"", "\""));
    }
}
