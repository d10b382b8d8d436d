package pass.export;

import java.util.List;

/** Writes a graph in DOT, the language of Graphviz. */
final class Dot {
    private Dot() {}

    static String of(Graph graph) {
        StringBuilder out = new StringBuilder("digraph game {\n")
                .append("  graph [label=" + quote(graph.caption()) + ", labelloc=t, fontname=Helvetica, fontsize=12,")
                .append(" ranksep=0.25, nodesep=0.3, pad=0.15];\n")
                .append("  node [fontname=Helvetica, fontsize=11, style=filled];\n")
                .append("  edge [fontname=Helvetica, fontsize=10, arrowsize=0.7];\n");
        for (Graph.Node node : graph.nodes()) {
            out.append("  " + node.id() + " [label=" + quote(node.lines()) + ", " + shape(node.shape()))
                    .append(", fillcolor=" + colour(node.fill()) + ", penwidth=" + (node.isPivot() ? 4 : 1) + "];\n");
        }
        for (Graph.Arc arc : graph.arcs()) {
            out.append("  " + arc.from() + " -> " + arc.to() + " [color=" + colour(arc.use()))
                    .append(", penwidth=" + (arc.use() == Graph.Use.NEITHER ? 1 : 2))
                    .append(arc.label().isEmpty() ? "" : ", label=" + quote(List.of(" " + arc.label())))
                    .append("];\n");
        }
        return out.append("}\n").toString();
    }

    private static String shape(Graph.Shape shape) {
        return switch (shape) {
            case STATE -> "shape=box";
            case DISTRIBUTION -> "shape=triangle, fontsize=8, margin=0, width=0, height=0";
            case OMISSION -> "shape=ellipse, style=dashed, fontsize=9, margin=0.02, width=0, height=0";
        };
    }

    private static String colour(Graph.Fill fill) {
        return switch (fill) {
            case INITIAL -> "palegreen";
            case GOAL -> "tomato";
            case PLAIN -> "white";
            case GAP -> "lightgrey";
        };
    }

    private static String colour(Graph.Use use) {
        return switch (use) {
            case NEITHER -> "grey60";
            case LOWER -> "blue";
            case UPPER -> "red";
            case BOTH -> "purple";
        };
    }

    /** Graphviz also reads HTML's entities in a string. */
    private static String quote(List<String> lines) {
        return Gdl.quote(lines).replace("&", "&amp;");
    }
}
