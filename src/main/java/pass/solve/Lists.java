package pass.solve;

import java.util.Arrays;

/** Many growing lists in one array: of nodes, with a weight beside each if need be. */
final class Lists {
    final int[] start;
    final int[] size;
    /** Replaced when it grows, as is {@link #weights}. */
    int[] nodes;

    double[] weights;

    private final int[] capacity;
    private final boolean isWeighted;
    private int used;

    Lists(int lists, int entries, boolean isWeighted) {
        this.isWeighted = isWeighted;
        start = new int[lists];
        size = new int[lists];
        capacity = new int[lists];
        nodes = new int[entries];
        weights = new double[isWeighted ? entries : 0];
    }

    /** Appends a node, and returns its index in {@link #nodes}. The list may move. */
    int add(int list, int node) {
        if (size[list] == capacity[list]) {
            move(list, 2 * size[list] + 2);
        }
        int at = start[list] + size[list]++;
        nodes[at] = node;
        return at;
    }

    int end(int list) {
        return start[list] + size[list];
    }

    private void move(int list, int room) {
        if (room > nodes.length - used) {
            nodes = Arrays.copyOf(nodes, Arena.grown(used + room));
            weights = isWeighted ? Arrays.copyOf(weights, nodes.length) : weights;
        }
        for (int at = 0; at < size[list]; at++) {
            nodes[used + at] = nodes[start[list] + at];
            if (isWeighted) {
                weights[used + at] = weights[start[list] + at];
            }
        }
        start[list] = used;
        capacity[list] = room;
        used += room;
    }
}
