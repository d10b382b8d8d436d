package pass.solve;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import pass.game.Edge;
import pass.game.SparseGame;
import pass.game.StateKind;
import pass.game.Weights;
import pass.model.Budget;
import pass.model.Direction;
import pass.model.UndefinedException;

/**
 * Turns the reward that a chain or an MDP collects for ever into the reward until a goal. A run ends in an end
 * component, and the total is finite only if it earns nothing there. So each such component becomes one state, from
 * which the run may stop.
 */
public final class TotalReward {
    private final SparseGame source;
    private final Meter meter;
    private final Arena arena;
    /** By row, its first edge. */
    private long[] origins = new long[16];

    private final boolean isNegated;
    private final Direction direction;
    private final SparseGame game;

    /**
     * All states must have edges. Throws {@link UndefinedException} if rewards of both signs can be collected for ever.
     *
     * @param wanted the number of initial states
     */
    public TotalReward(SparseGame source, Direction direction, int wanted, Budget budget) {
        this.source = source;
        meter = new Meter(budget);
        arena = new Arena(source.states(), source.states(), 16);
        readGraph();
        Attractors graph = new Attractors(arena, meter);
        EndComponents ends = new EndComponents(graph, new boolean[arena.rows]);
        BitSet paying = new BitSet();
        boolean gains = false;
        boolean loses = false;
        for (int row = 0; row < arena.rows; row++) {
            if (!ends.outside[row] && !arena.isIdle(row)) {
                paying.set(ends.leader[graph.owner[row]]);
                gains |= arena.earnsUpper[row] > 0;
                loses |= arena.earnsLower[row] < 0;
            }
        }
        if (gains && loses) {
            throw new UndefinedException(
                    "the total reward is not defined: positive and negative rewards can both be collected for ever");
        }
        isNegated = loses;
        this.direction = isNegated ? direction.opposite() : direction;
        // A maximiser stays in any component that pays. A minimiser looks for the parts that do not.
        boolean maximises = this.direction == Direction.MAX;
        game = collapse(
                maximises || !(gains || loses) ? ends : EndComponents.idle(graph, new boolean[arena.rows]),
                maximises ? paying : new BitSet(),
                wanted);
    }

    /** Has the states of the source, and a goal after them. */
    public SparseGame game() {
        return game;
    }

    /** What the scheduler wants in {@link #game}. */
    public Direction direction() {
        return direction;
    }

    /** Whether the totals are the negatives of the game's values. */
    public boolean isNegated() {
        return isNegated;
    }

    private void readGraph() {
        double[] lowers = source.weights().lowers();
        double[] uppers = source.weights().uppers();
        for (int state = 0; state < source.states(); state++) {
            for (long at = source.firstEdge(state); at < source.endEdge(state); ) {
                origins = arena.rows < origins.length ? origins : Arrays.copyOf(origins, 2 * origins.length);
                origins[arena.rows] = at;
                double lower = 0;
                double upper = 0;
                long edge;
                do {
                    edge = source.edge(at++);
                    if (Edge.target(edge) == Edge.REWARD) {
                        lower += lowers[Edge.weight(edge)];
                        upper += uppers[Edge.weight(edge)];
                    } else {
                        arena.addEntry(Edge.target(edge), 1);
                    }
                    meter.tick(4);
                } while (!Edge.endsRow(edge));
                arena.endRow(lower, upper, 0, false);
            }
            arena.endNode(true);
        }
    }

    /** The leader of a component takes over the rows that leave it, and its other states lead to the leader. */
    private SparseGame collapse(EndComponents ends, BitSet infiniteLeaders, int wanted) {
        int states = source.states();
        int[] nextMember = new int[states];
        Arrays.fill(nextMember, -1);
        for (int state = 0; state < states; state++) {
            int leader = ends.leader[state];
            if (leader != state) {
                nextMember[state] = nextMember[leader];
                nextMember[leader] = state;
            }
        }
        SparseGame result = new SparseGame(source.weights(), wanted);
        for (int state = 0; state < states; state++) {
            boolean isInfinite = infiniteLeaders.get(ends.leader[state]);
            if (!isInfinite && ends.leader[state] != state) {
                result.addEdge(Edge.of(ends.leader[state], Weights.ONE) | Edge.ENDS_MOVE);
            } else if (!isInfinite && copyLeavingRows(state, nextMember, ends.outside, result)) {
                result.addEdge(Edge.of(states, Weights.ONE) | Edge.ENDS_MOVE);
            }
            result.endState(isInfinite ? StateKind.MISS : StateKind.INNER);
        }
        result.endState(StateKind.GOAL);
        return result;
    }

    /** Tells whether there are other rows too, which stay. */
    private boolean copyLeavingRows(int leader, int[] nextMember, boolean[] outside, SparseGame result) {
        boolean canStay = false;
        for (int member = leader; member >= 0; member = nextMember[member]) {
            for (int row = arena.firstRow[member]; row < arena.firstRow[member + 1]; row++) {
                canStay |= !outside[row];
                long edge = 0;
                for (long at = origins[row]; outside[row] && !Edge.endsRow(edge); at++) {
                    edge = source.edge(at);
                    result.addEdge(isNegated && Edge.target(edge) == Edge.REWARD ? negated(edge) : edge);
                    meter.tick(4);
                }
            }
        }
        return canStay;
    }

    private long negated(long reward) {
        Weights weights = source.weights();
        return Edge.of(Edge.REWARD, weights.id(Objects.requireNonNull(weights.value(Edge.weight(reward))).negate()));
    }
}
