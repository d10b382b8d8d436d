package pass.explain;

import java.util.Arrays;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.function.IntPredicate;
import pass.game.Blocks;
import pass.game.Edge;
import pass.game.SparseGame;
import pass.game.StateKind;
import pass.model.Budget;

/** The least cost of a path from each state of a game to a set of states. No concrete run costs less. */
final class Distances {
    static final long UNREACHABLE = Long.MAX_VALUE;
    /** Costs are whole numbers, so that the order of a path's steps does not change their sum. */
    private static final double UNITS = 1 << 30;

    private static final int POLL_INTERVAL = 1 << 14;

    private record Entry(int state, long distance) {}

    private final SparseGame game;
    private final boolean countsSteps;
    private final long[] costs;
    /** The edges into each state start here, and end where those of the next one start. */
    private final int[] firstIncoming;
    /** Each as an {@link Edge} whose target is its source. */
    private final long[] incoming;

    Distances(SparseGame game, boolean countsSteps) {
        this.game = game;
        this.countsSteps = countsSteps;
        costs = Arrays.stream(game.weights().uppers()).mapToLong(this::cost).toArray();
        incoming = new long[Blocks.arraySize(game.edges())];
        firstIncoming = new int[game.states() + 1];
        for (long edge = 0; edge < game.edges(); edge++) {
            if (Edge.target(game.edge(edge)) != Edge.REWARD) {
                firstIncoming[Edge.target(game.edge(edge))]++;
            }
        }
        Arrays.parallelPrefix(firstIncoming, Integer::sum);
        for (int state = 0; state < game.states(); state++) {
            for (long at = game.firstEdge(state); at < game.endEdge(state); at++) {
                long edge = game.edge(at);
                if (Edge.target(edge) != Edge.REWARD) {
                    incoming[--firstIncoming[Edge.target(edge)]] = Edge.of(state, Edge.weight(edge));
                }
            }
        }
    }

    /** What a step of this probability costs: 1, or its negative logarithm. */
    long cost(double probability) {
        return countsSteps ? 1 : Math.round(-UNITS * Math.log(Math.max(Double.MIN_VALUE, Math.min(1, probability))));
    }

    /** Anything may follow a state that was not explored, so those count as targets too. */
    long[] to(IntPredicate targets, Budget budget) {
        long[] distances = new long[game.states()];
        PriorityQueue<Entry> open = new PriorityQueue<>(Comparator.comparingLong(Entry::distance));
        for (int state = 0; state < game.states(); state++) {
            StateKind kind = game.kind(state);
            if (kind == StateKind.FRONTIER || kind == StateKind.FAULT || targets.test(state)) {
                open.add(new Entry(state, 0));
            } else {
                distances[state] = UNREACHABLE;
            }
        }
        for (int done = 1; !open.isEmpty(); done++) {
            if (done % POLL_INTERVAL == 0) {
                budget.check();
            }
            Entry next = open.remove();
            int end = next.distance() == distances[next.state()] ? firstIncoming[next.state() + 1] : 0;
            for (int at = firstIncoming[next.state()]; at < end; at++) {
                int source = Edge.target(incoming[at]);
                long distance = next.distance() + costs[Edge.weight(incoming[at])];
                if (distance < distances[source]) {
                    distances[source] = distance;
                    open.add(new Entry(source, distance));
                }
            }
        }
        return distances;
    }
}
