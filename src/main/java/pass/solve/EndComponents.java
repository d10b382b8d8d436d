package pass.solve;

import pass.game.Components;

/** The maximal sets of nodes that both players together can stay in for ever, visiting each. */
final class EndComponents {
    /** By row: whether it belongs to no end component. */
    final boolean[] outside;
    /** By node: a node of its end component, the same for all of them; else itself. */
    final int[] leader;

    private final Attractors graph;
    private final Arena arena;

    /** Takes over {@code excluded}, the rows that must not be used; those that exit are among them. */
    EndComponents(Attractors graph, boolean[] excluded) {
        this.graph = graph;
        arena = graph.arena;
        outside = excluded;
        leader = new int[arena.nodes];
        do {
            graph.unavoidably(outside);
            for (int node = 0; node < arena.nodes; node++) {
                leader[node] = node;
            }
        } while (exist() && split());
    }

    /** Those in which nothing is earned, without the banned rows. */
    static EndComponents idle(Attractors graph, boolean[] banned) {
        boolean[] excluded = new boolean[graph.arena.rows];
        for (int row = 0; row < excluded.length; row++) {
            excluded[row] = banned[row] || !graph.arena.isIdle(row);
        }
        return new EndComponents(graph, excluded);
    }

    boolean exist() {
        for (boolean isOutside : outside) {
            if (!isOutside) {
                return true;
            }
        }
        return false;
    }

    /** Marks the rows that belong to an end component. */
    void addRowsTo(boolean[] rows) {
        for (int row = 0; row < rows.length; row++) {
            rows[row] |= !outside[row];
        }
    }

    /** Drops the rows that can leave their strongly connected component, and tells whether there were any. */
    private boolean split() {
        Search search = new Search();
        for (int node = 0; node < arena.nodes; node++) {
            search.search(node);
        }
        boolean dropped = false;
        for (int row = 0; row < arena.rows; row++) {
            for (int entry = arena.firstEntry[row]; !outside[row] && entry < arena.firstEntry[row + 1]; entry++) {
                outside[row] = leader[arena.target[entry]] != leader[graph.owner[row]];
                dropped |= outside[row];
            }
        }
        return dropped;
    }

    /** Runs over the reversed graph, which has the same components and knows the row of each edge. */
    private final class Search extends Components {
        Search() {
            super(arena.nodes);
        }

        @Override
        protected long firstEdge(int node) {
            return graph.firstSource[node];
        }

        @Override
        protected long endEdge(int node) {
            return graph.firstSource[node + 1];
        }

        @Override
        protected int target(long edge) {
            int row = graph.sources[(int) edge];
            return outside[row] ? -1 : graph.owner[row];
        }

        @Override
        protected void found(int node) {
            // It leads itself already.
        }

        @Override
        protected void found(int[] nodes) {
            for (int node : nodes) {
                leader[node] = nodes[0];
            }
        }

        @Override
        protected void scanned(long edges) {
            graph.meter.tick(4 * edges);
        }
    }
}
