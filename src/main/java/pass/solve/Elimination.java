package pass.solve;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.PriorityQueue;

/**
 * Factors the equations of a Markov chain by eliminating its nodes, those that make the least fill first. It never
 * subtracts (Grassmann, Taksar and Heyman): a node's chance of moving on is summed from its entries and its exit.
 */
final class Elimination<T> {
    /** The chain does not always exit, or its factors take more than the effort allowed. */
    static final class Failure extends Exception {
        private static final long serialVersionUID = 1;

        final boolean isTooDense;

        Failure(boolean isTooDense) {
            super(null, null, false, false);
            this.isTooDense = isTooDense;
        }
    }

    private final class Node {
        int[] targets = new int[2];
        final List<T> weights = new ArrayList<>(2);
        /** The nodes with an entry to this one. Once it is eliminated: those that took over its row. */
        int[] sources = new int[2];

        int sourceCount;
        int liveSources;
        /** How much of this node's row each of the sources took over. */
        final List<T> shares = new ArrayList<>(2);

        T exit = zero;
        T moving = zero;
        boolean isEliminated;

        long fill() {
            return Math.min(Integer.MAX_VALUE, (long) liveSources * weights.size());
        }
    }

    private final Arithmetic<T> math;
    private final T zero;
    private final Meter meter;
    private final List<Node> nodes;
    private final int[] order;
    /** For the row in hand, where each target stands in it; stale elsewhere. */
    private final int[] position;

    /** Factors the chain in which each node takes its chosen row. */
    Elimination(PreciseArena<T> precise, int[] choice, long effort, Meter meter) throws Failure {
        this.meter = meter;
        math = precise.math;
        zero = math.of(0);
        Arena arena = precise.arena;
        nodes = new ArrayList<>(arena.nodes);
        order = new int[arena.nodes];
        position = new int[arena.nodes];
        for (int node = 0; node < arena.nodes; node++) {
            nodes.add(new Node());
        }
        for (int node = 0; node < arena.nodes; node++) {
            int row = choice[node];
            meter.tick(64);
            nodes.get(node).exit = precise.exits.get(row);
            for (int entry = arena.firstEntry[row]; entry < arena.firstEntry[row + 1]; entry++) {
                add(node, arena.target[entry], precise.weights.get(entry));
            }
        }
        eliminateAll(effort);
    }

    private void eliminateAll(long effort) throws Failure {
        PriorityQueue<Long> queue = new PriorityQueue<>();
        for (int node = 0; node < order.length; node++) {
            queue.add(key(node));
        }
        long spent = 0;
        for (int done = 0; done < order.length; ) {
            long key = queue.remove();
            int node = (int) key;
            Node pivot = nodes.get(node);
            if (pivot.isEliminated) {
                continue;
            } else if (key < key(node)) {
                queue.add(key(node));
                continue;
            }
            spent += pivot.fill();
            if (spent > effort) {
                throw new Failure(true);
            }
            order[done++] = node;
            eliminate(node, queue);
        }
    }

    private long key(int node) {
        return nodes.get(node).fill() << Integer.SIZE | node;
    }

    private void eliminate(int node, PriorityQueue<Long> queue) throws Failure {
        Node pivot = nodes.get(node);
        pivot.isEliminated = true;
        pivot.moving = pivot.exit;
        for (T weight : pivot.weights) {
            pivot.moving = math.add(pivot.moving, weight);
        }
        if (!math.isLess(zero, pivot.moving)) {
            throw new Failure(false);
        }
        int live = 0;
        for (int at = 0; at < pivot.sourceCount; at++) {
            int source = pivot.sources[at];
            if (!nodes.get(source).isEliminated) {
                pivot.sources[live++] = source;
                long before = key(source);
                bypass(source, node);
                if (key(source) < before) {
                    queue.add(key(source));
                }
            }
        }
        for (int at = 0; at < pivot.weights.size(); at++) {
            nodes.get(pivot.targets[at]).liveSources--;
            queue.add(key(pivot.targets[at]));
        }
    }

    /** Replaces the source's entry to the node by the node's own row. */
    private void bypass(int source, int node) {
        Node from = nodes.get(source);
        Node pivot = nodes.get(node);
        int last = from.weights.size() - 1;
        for (int at = 0; at <= last; at++) {
            position[from.targets[at]] = at;
        }
        int slot = position[node];
        T share = math.divide(from.weights.get(slot), pivot.moving);
        meter.tick(last + (2L + pivot.weights.size()) * math.cost(share));
        pivot.shares.add(share);
        from.targets[slot] = from.targets[last];
        position[from.targets[slot]] = slot;
        from.weights.set(slot, from.weights.get(last));
        from.weights.remove(last);
        from.exit = math.add(from.exit, math.multiply(share, pivot.exit));
        for (int at = 0; at < pivot.weights.size(); at++) {
            add(source, pivot.targets[at], math.multiply(share, pivot.weights.get(at)));
        }
    }

    private void add(int source, int target, T weight) {
        if (source == target) {
            return;
        }
        Node from = nodes.get(source);
        int size = from.weights.size();
        int slot = position[target];
        if (slot < size && from.targets[slot] == target) {
            from.weights.set(slot, math.add(from.weights.get(slot), weight));
            return;
        }
        position[target] = size;
        from.targets = appended(from.targets, size, target);
        from.weights.add(weight);
        Node to = nodes.get(target);
        to.sources = appended(to.sources, to.sourceCount++, source);
        to.liveSources++;
    }

    private static int[] appended(int[] list, int size, int value) {
        int[] result = size < list.length ? list : Arrays.copyOf(list, 2 * size);
        result[size] = value;
        return result;
    }

    /** What is earned in all from each node, given what each visit to a node earns. */
    List<T> solve(List<T> earnings) {
        List<T> values = new ArrayList<>(earnings);
        for (int node : order) {
            Node pivot = nodes.get(node);
            T earned = values.get(node);
            meter.tick((long) pivot.shares.size() * math.cost(earned));
            for (int at = 0; at < pivot.shares.size(); at++) {
                int source = pivot.sources[at];
                values.set(source, math.add(values.get(source), math.multiply(pivot.shares.get(at), earned)));
            }
        }
        for (int done = order.length - 1; done >= 0; done--) {
            Node pivot = nodes.get(order[done]);
            T sum = values.get(order[done]);
            for (int at = 0; at < pivot.weights.size(); at++) {
                sum = math.add(sum, math.multiply(pivot.weights.get(at), values.get(pivot.targets[at])));
            }
            meter.tick((1L + pivot.weights.size()) * math.cost(sum));
            values.set(order[done], math.divide(sum, pivot.moving));
        }
        return values;
    }
}
