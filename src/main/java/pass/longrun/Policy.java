package pass.longrun;

import java.util.BitSet;
import pass.model.Budget;

/** A row for each node of an end component, under which there is one bottom component, with a node of that. */
record Policy(int[] rows, int anchor) {
    static Policy ofChain(Region region) {
        return new Policy(region.firstRow, 0);
    }

    /**
     * The rows with the best residuals. Of their bottom components, the one with the best row stays, and nodes that
     * cannot reach it are turned towards it.
     */
    static Policy greedy(Residuals residuals, Sources sources, Budget budget) {
        Region region = residuals.region();
        double sign = residuals.sign();
        double[] middle = residuals.middle();
        int[] rows = new int[region.nodes];
        BitSet chosen = new BitSet(region.rows);
        for (int node = 0; node < region.nodes; node++) {
            rows[node] = region.firstRow[node];
            for (int row = rows[node] + 1; row < region.firstRow[node + 1]; row++) {
                rows[node] = sign * middle[row] > sign * middle[rows[node]] ? row : rows[node];
            }
            chosen.set(rows[node]);
        }
        int anchor = -1;
        for (int[] component : new Recurrence(region, chosen, budget).components) {
            for (int node : component) {
                anchor = anchor < 0 || sign * middle[rows[node]] > sign * middle[rows[anchor]] ? node : anchor;
            }
        }
        attract(anchor, rows, sources);
        return new Policy(rows, anchor);
    }

    /** Searches backwards, and changes a node's row only when no chosen row leads on. */
    private static void attract(int anchor, int[] rows, Sources sources) {
        BitSet reached = new BitSet(rows.length);
        int[] queue = new int[rows.length];
        int size = 0;
        queue[size++] = anchor;
        reached.set(anchor);
        for (int keeping = 0, changing = 0; changing < size; ) {
            boolean mayChange = keeping == size;
            int node = queue[mayChange ? changing++ : keeping++];
            for (int at = sources.first[node]; at < sources.first[node + 1]; at++) {
                int row = sources.rows[at];
                int source = sources.owner[row];
                if (!reached.get(source) && (mayChange || rows[source] == row)) {
                    reached.set(source);
                    rows[source] = row;
                    queue[size++] = source;
                }
            }
        }
    }
}
