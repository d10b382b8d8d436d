package pass.longrun;

/** A region's graph backwards: for each node, the rows that lead to it. */
final class Sources {
    final int[] first;
    final int[] rows;
    /** By row, its node; empty for a chain. */
    private final int[] owners;

    Sources(Region region) {
        int entries = region.firstEntry[region.rows];
        first = new int[region.nodes + 1];
        rows = new int[entries];
        owners = new int[region.isChain() ? 0 : region.rows];
        for (int entry = 0; entry < entries; entry++) {
            first[region.target[entry]]++;
        }
        for (int node = 0; node < region.nodes; node++) {
            first[node + 1] += first[node];
        }
        for (int node = 0; node < region.nodes; node++) {
            for (int row = region.firstRow[node]; row < region.firstRow[node + 1]; row++) {
                if (!region.isChain()) {
                    owners[row] = node;
                }
                for (int entry = region.firstEntry[row]; entry < region.firstEntry[row + 1]; entry++) {
                    rows[--first[region.target[entry]]] = row;
                }
            }
        }
    }

    int owner(int row) {
        return owners.length == 0 ? row : owners[row];
    }

    /** Whether each node after the first is entered from an earlier one, so that the first reaches all. */
    boolean allDescendFromFirst() {
        for (int node = 1; node + 1 < first.length; node++) {
            // The rows of a node descend.
            if (first[node] == first[node + 1] || owner(rows[first[node + 1] - 1]) > node) {
                return false;
            }
        }
        return true;
    }
}
