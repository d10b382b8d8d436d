package pass.solve;

import org.jspecify.annotations.Nullable;

/**
 * Factors the equations of a Markov chain by eliminating its nodes, those that make the least fill first. It never
 * subtracts (Grassmann, Taksar and Heyman): a node's chance of moving on is summed from its entries and its exit.
 */
final class Elimination {
    /** The work of a node, apart from its fill, in the steps that an effort counts. */
    static final int STEPS_PER_NODE = 48;
    /** Bounds the memory: this many entries, and some more for each entry of the chain. */
    private static final int MOST_FILL = 20_000_000;

    final int[] order;
    /** By node, its entries when it was eliminated. They lead to later nodes. */
    final Lists rows;
    /** By node, the earlier nodes whose rows it took over, in order, and how much of each. */
    final Lists shares;

    long steps;

    private final Meter meter;
    /** By node, those that have had an entry to it. */
    private final Lists sources;

    private final int[] liveSources;
    private final double[] exit;
    private final double[] moving;
    private final boolean[] isEliminated;
    /** For the row in hand, how far into it each target stands; stale elsewhere. */
    private final int[] position;

    private long fillLeft;

    private Elimination(Arena arena, int[] choice, Meter meter) {
        this.meter = meter;
        int nodes = arena.nodes;
        order = new int[nodes];
        rows = new Lists(nodes, 4 * nodes, true);
        shares = new Lists(nodes, 2 * nodes, true);
        sources = new Lists(nodes, 4 * nodes, false);
        liveSources = new int[nodes];
        exit = new double[nodes];
        moving = new double[nodes];
        isEliminated = new boolean[nodes];
        position = new int[nodes];
        fillLeft = MOST_FILL + 2L * arena.entries;
        for (int node = 0; node < nodes; node++) {
            addRow(node, arena, choice[node]);
        }
    }

    /** Factors the chain in which each node takes its chosen row; null if that takes more steps than the effort. */
    static @Nullable Elimination of(Arena arena, int[] choice, long effort, Meter meter) {
        Elimination elimination = new Elimination(arena, choice, meter);
        return elimination.eliminateAll(effort) ? elimination : null;
    }

    private void addRow(int node, Arena arena, int row) {
        exit[node] = arena.exit[row];
        steps += STEPS_PER_NODE;
        meter.tick(STEPS_PER_NODE);
        for (int entry = arena.firstEntry[row]; entry < arena.firstEntry[row + 1]; entry++) {
            add(node, arena.target[entry], arena.probability[entry]);
        }
    }

    /** Goes over the nodes again and again, taking those that are nearly the cheapest; a heap would cost more. */
    private boolean eliminateAll(long effort) {
        int[] left = Quotient.identity(order.length);
        int done = 0;
        long limit = 1;
        while (done < order.length) {
            long cheapest = Long.MAX_VALUE;
            int count = order.length - done;
            int kept = 0;
            meter.tick(count);
            for (int at = 0; at < count; at++) {
                int node = left[at];
                long fill = (long) liveSources[node] * rows.size[node];
                if (fill > limit) {
                    cheapest = Math.min(cheapest, fill);
                    left[kept++] = node;
                } else if (steps + fill > effort || fillLeft < 0) {
                    return false;
                } else {
                    order[done++] = node;
                    eliminate(node);
                }
            }
            // The rest is no cheaper, except for the last few.
            if (kept > 0 && steps + cheapest * kept / 4 > effort) {
                return false;
            }
            limit = kept > count - count / 8 - 1 ? cheapest + cheapest / 2 : limit;
        }
        return true;
    }

    private void eliminate(int pivot) {
        isEliminated[pivot] = true;
        moving[pivot] = exit[pivot];
        for (int at = rows.start[pivot]; at < rows.end(pivot); at++) {
            moving[pivot] += rows.weights[at];
            liveSources[rows.nodes[at]]--;
        }
        for (int at = sources.start[pivot]; at < sources.end(pivot); at++) {
            if (!isEliminated[sources.nodes[at]]) {
                bypass(sources.nodes[at], pivot);
            }
        }
    }

    /** Replaces the source's entry to the pivot by the pivot's own row. */
    private void bypass(int source, int pivot) {
        int first = rows.start[source];
        int size = rows.size[source];
        for (int at = 0; at < size; at++) {
            position[rows.nodes[first + at]] = at;
        }
        int slot = first + position[pivot];
        int last = first + --rows.size[source];
        double share = rows.weights[slot] / moving[pivot];
        rows.nodes[slot] = rows.nodes[last];
        rows.weights[slot] = rows.weights[last];
        position[rows.nodes[slot]] = slot - first;
        int shareAt = shares.add(source, pivot);
        shares.weights[shareAt] = share;
        exit[source] += share * exit[pivot];
        int end = rows.end(pivot);
        for (int at = rows.start[pivot]; at < end; at++) {
            add(source, rows.nodes[at], share * rows.weights[at]);
        }
        steps += size + rows.size[pivot];
        meter.tick(size + rows.size[pivot]);
    }

    private void add(int source, int target, double weight) {
        int slot = rows.start[source] + position[target];
        if (position[target] < rows.size[source] && rows.nodes[slot] == target) {
            rows.weights[slot] += weight;
        } else if (source != target) {
            position[target] = rows.size[source];
            int at = rows.add(source, target);
            rows.weights[at] = weight;
            sources.add(target, source);
            liveSources[target]++;
            fillLeft--;
        }
    }

    /**
     * Turns what each visit to a node earns into what is earned in all from there. Where runs need not exit, the
     * results are not finite.
     */
    void solve(double[] values) {
        for (int node : order) {
            values[node] += dot(shares, node, values);
        }
        for (int done = order.length - 1; done >= 0; done--) {
            int node = order[done];
            values[node] = (values[node] + dot(rows, node, values)) / moving[node];
        }
    }

    private double dot(Lists lists, int node, double[] values) {
        meter.tick(1 + lists.size[node]);
        double sum = 0;
        for (int at = lists.start[node]; at < lists.end(node); at++) {
            sum += lists.weights[at] * values[lists.nodes[at]];
        }
        return sum;
    }
}
