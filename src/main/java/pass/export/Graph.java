package pass.export;

import java.util.List;
import java.util.stream.Stream;

/**
 * The picture of a round's game, free of any file format. All its text is plain.
 *
 * @param heading says which round of which query it is
 * @param cut says how much of the game is left out; empty if nothing is
 */
record Graph(List<String> heading, String cut, List<Node> nodes, List<Arc> arcs) {
    List<String> caption() {
        return Stream.concat(heading.stream(), cut.lines()).toList();
    }

    /**
     * A vertex.
     *
     * @param id letters, digits and underscores
     * @param isPivot whether the state is refined next
     * @param detail what a viewer shows on request; may be empty
     */
    record Node(String id, Shape shape, Fill fill, boolean isPivot, List<String> lines, String detail) {}

    record Arc(String from, String to, String label, Use use) {}

    enum Shape {
        STATE,
        DISTRIBUTION,
        /** Stands for states that a cut leaves out. */
        OMISSION
    }

    enum Fill {
        INITIAL,
        GOAL,
        /** The bounds agree, or the node has none. */
        PLAIN,
        GAP
    }

    /** Which strategies take an arc. */
    enum Use {
        NEITHER,
        LOWER,
        UPPER,
        BOTH;

        static Use of(boolean byLower, boolean byUpper) {
            return byLower ? (byUpper ? BOTH : LOWER) : (byUpper ? UPPER : NEITHER);
        }
    }
}
