package pass.longrun;

/** A region's graph backwards: for each node, the rows that lead to it. */
final class Sources {
    final int[] first;
    final int[] rows;
    /** By row, its node. */
    final int[] owner;

    Sources(Region region) {
        int entries = region.firstEntry[region.rows];
        first = new int[region.nodes + 1];
        rows = new int[entries];
        owner = new int[region.rows];
        for (int entry = 0; entry < entries; entry++) {
            first[region.target[entry]]++;
        }
        for (int node = 0; node < region.nodes; node++) {
            first[node + 1] += first[node];
        }
        for (int node = 0; node < region.nodes; node++) {
            for (int row = region.firstRow[node]; row < region.firstRow[node + 1]; row++) {
                owner[row] = node;
                for (int entry = region.firstEntry[row]; entry < region.firstEntry[row + 1]; entry++) {
                    rows[--first[region.target[entry]]] = row;
                }
            }
        }
    }
}
