package pass.game;

import java.util.BitSet;
import pass.model.Bounds;

/**
 * A two-player stochastic game. In an inner state, player 1 picks a move, player 2 picks one of its rows, and chance
 * picks one of the row's {@link Edge edges}. An MDP has one row in each move, and a chain one move in each state too.
 *
 * <p>The probabilities of a row are positive and sum to exactly 1. Two of its edges may share a target. Edges to
 * {@link Edge#REWARD} come first in their row; their weights add up, and are never exactly 0. The initial states are
 * the first ones.
 */
public final class SparseGame {
    private static final int KIND_BITS = 3;

    private final Weights weights;
    private final int initialStates;
    /** For each state, where its edges end, and its kind. */
    private final LongPages states;

    private final LongPages edges;
    /** The states that follow those in {@link #states}. */
    private int frontier;

    private boolean hasRowChoice;
    private int kindsSeen;

    public SparseGame(Weights weights, int initialStates) {
        this(weights, initialStates, new LongPages(), new LongPages());
    }

    private SparseGame(Weights weights, int initialStates, LongPages states, LongPages edges) {
        this.weights = weights;
        this.initialStates = initialStates;
        this.states = states;
        this.edges = edges;
    }

    /** The game so far, filled up to {@code total} states with frontier states. It stays as it is if this one grows. */
    public SparseGame withFrontier(int total) {
        LongPages ended = edges.prefix(firstEdge(states()));
        SparseGame game = new SparseGame(weights, initialStates, states.prefix(states.size()), ended);
        game.frontier = total - states();
        game.hasRowChoice = hasRowChoice;
        game.kindsSeen = kindsSeen | (game.frontier > 0 ? 1 << StateKind.FRONTIER.code() : 0);
        return game;
    }

    /**
     * A copy with other ends and initial states: a run ends in {@code goal}, and otherwise misses outside {@code stay}.
     */
    public SparseGame endingIn(BitSet stay, BitSet goal, int initial) {
        SparseGame game = new SparseGame(weights, initial);
        for (int state = 0; state < states(); state++) {
            StateKind kind = goal.get(state) ? StateKind.GOAL : stay.get(state) ? kind(state) : StateKind.MISS;
            for (long at = firstEdge(state), end = endEdge(state); kind == StateKind.INNER && at < end; at++) {
                game.addEdge(edge(at));
            }
            game.endState(kind);
        }
        return game;
    }

    /** The first {@code total} states, of which all but the first {@code explored} are on the frontier. */
    public SparseGame firstStates(int explored, int total) {
        SparseGame game = new SparseGame(weights, initialStates, states.prefix(explored), edges.prefix(firstEdge(explored)));
        game.hasRowChoice = hasRowChoice;
        game.kindsSeen = kindsSeen;
        return game.withFrontier(total);
    }

    /** The number of states before the last ones that are on the frontier. */
    public int explored() {
        return (int) states.size();
    }

    /** Appends {@code count} states at once. The edges of each end in {@code newEdges} where {@code ends} says. */
    public void addStates(int count, byte[] kindCodes, int[] ends, long[] newEdges, boolean withRowChoice) {
        long first = edges.size();
        hasRowChoice |= withRowChoice;
        edges.addAll(newEdges, count == 0 ? 0 : ends[count - 1]);
        for (int i = 0; i < count; i++) {
            kindsSeen |= 1 << kindCodes[i];
            states.add((first + ends[i]) << KIND_BITS | kindCodes[i]);
        }
    }

    /** Appends an edge to the state that is being built. */
    public void addEdge(long edge) {
        hasRowChoice |= (edge & Edge.ENDS_MOVE) == Edge.ENDS_ROW;
        edges.add(edge);
    }

    /** Ends the state that is being built. */
    public void endState(StateKind kind) {
        kindsSeen |= 1 << kind.code();
        states.add(edges.size() << KIND_BITS | kind.code());
    }

    public Weights weights() {
        return weights;
    }

    public int states() {
        return (int) states.size() + frontier;
    }

    public int initialStates() {
        return initialStates;
    }

    public long edges() {
        return edges.size();
    }

    public StateKind kind(int state) {
        return state < states.size()
                ? StateKind.of((int) states.get(state) & ((1 << KIND_BITS) - 1))
                : StateKind.FRONTIER;
    }

    public long firstEdge(int state) {
        return state == 0 ? 0 : endEdge(state - 1);
    }

    /** One past the state's last edge. */
    public long endEdge(int state) {
        return state < states.size() ? states.get(state) >>> KIND_BITS : edges.size();
    }

    public long edge(long index) {
        return edges.get(index);
    }

    /** Encloses the reward of the row that starts at an edge, given the bounds of the {@link #weights}. */
    public Bounds reward(long row, double[] lowers, double[] uppers) {
        Bounds sum = Bounds.exactly(0);
        for (long at = row; Edge.target(edge(at)) == Edge.REWARD; at++) {
            sum = sum.plus(new Bounds(lowers[Edge.weight(edge(at))], uppers[Edge.weight(edge(at))]));
        }
        return sum;
    }

    public boolean has(StateKind kind) {
        return (kindsSeen & 1 << kind.code()) != 0;
    }

    /** Whether some move has several rows. */
    public boolean hasRowChoice() {
        return hasRowChoice;
    }
}
