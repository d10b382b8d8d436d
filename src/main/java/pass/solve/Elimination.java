package pass.solve;

/**
 * Factors the equations of a Markov chain by eliminating its nodes, those that make the least fill first. It never
 * subtracts (Grassmann, Taksar and Heyman): a node's chance of moving on is summed from its entries and its exit.
 */
final class Elimination {
    /** Bounds the memory: this many entries, and some more for each entry of the chain. */
    private static final int MOST_FILL = 20_000_000;

    final Arena arena;
    final int[] order;
    /** By node, its entries when it was eliminated. They lead to later nodes. */
    final Lists rows;
    /** By node, the earlier nodes whose rows it took over, in order, and how much of each. */
    final Lists shares;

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
    private long steps;
    /** How many nodes are eliminated. The rest of {@link #order} holds the others. */
    private int done;
    /** The fill up to which nodes are taken. */
    private long limit = 1;

    /** Starts on the chain in which each node takes its chosen row. */
    Elimination(Arena arena, int[] choice, Meter meter) {
        this.arena = arena;
        this.meter = meter;
        int nodes = arena.nodes;
        order = Quotient.identity(nodes);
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
            addRow(node, choice[node]);
        }
    }

    private void addRow(int node, int row) {
        exit[node] = arena.exit[row];
        meter.tick(16L * (1 + arena.firstEntry[row + 1] - arena.firstEntry[row]));
        for (int entry = arena.firstEntry[row]; entry < arena.firstEntry[row + 1]; entry++) {
            add(node, arena.target[entry], arena.probability[entry]);
        }
    }

    /**
     * Tells whether the factors could be finished with so many steps in all; if not, it can be called again. It goes
     * over the nodes again and again, taking those that are nearly the cheapest: a heap would cost more.
     */
    boolean finish(long effort) {
        while (done < order.length) {
            long cheapest = Long.MAX_VALUE;
            int left = order.length - done;
            meter.tick(left);
            for (int at = done; at < order.length; at++) {
                int node = order[at];
                long fill = (long) liveSources[node] * rows.size[node];
                if (fill > limit) {
                    cheapest = Math.min(cheapest, fill);
                } else if (steps + fill > effort || fillLeft < 0) {
                    return false;
                } else {
                    order[at] = order[done];
                    order[done++] = node;
                    eliminate(node);
                }
            }
            int kept = order.length - done;
            limit = kept > 0 && kept >= left - left / 8 ? cheapest + cheapest / 2 : limit;
            // The rest is no cheaper, except for the last few.
            if (kept > 0 && steps + (double) cheapest * kept / 4 > effort) {
                return false;
            }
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
