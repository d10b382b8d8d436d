package pass.game;

/**
 * A two-player stochastic game. In an inner state, player 1 picks a move, player 2 picks one of its rows, and chance
 * picks one of the row's {@link Edge edges}. An MDP has one row in each move, and a chain one move in each state too.
 *
 * <p>The probabilities of a row are positive and sum to exactly 1. Two of its edges may share a target. Edges to
 * {@link Edge#REWARD} come first in their row; their weights add up, and are never exactly 0. The initial states are
 * the first ones.
 */
public final class SparseGame {
    private static final StateKind[] KINDS = StateKind.values();
    private static final int KIND_BITS = 3;

    private final Weights weights;
    private final int initialStates;
    /** For each state, where its edges end, and its kind. */
    private final LongPages states = new LongPages();

    private final LongPages edges = new LongPages();
    private boolean hasRowChoice;
    private int kindsSeen;

    public SparseGame(Weights weights, int initialStates) {
        this.weights = weights;
        this.initialStates = initialStates;
    }

    /** Appends an edge to the state that is being built. */
    public void addEdge(long edge) {
        hasRowChoice |= (edge & Edge.ENDS_MOVE) == Edge.ENDS_ROW;
        edges.add(edge);
    }

    /** Ends the state that is being built. */
    public void endState(StateKind kind) {
        kindsSeen |= 1 << kind.ordinal();
        states.add(edges.size() << KIND_BITS | kind.ordinal());
    }

    public Weights weights() {
        return weights;
    }

    public int states() {
        return (int) states.size();
    }

    public int initialStates() {
        return initialStates;
    }

    public long edges() {
        return edges.size();
    }

    public StateKind kind(int state) {
        return KINDS[(int) states.get(state) & ((1 << KIND_BITS) - 1)];
    }

    public long firstEdge(int state) {
        return state == 0 ? 0 : endEdge(state - 1);
    }

    /** One past the state's last edge. */
    public long endEdge(int state) {
        return states.get(state) >>> KIND_BITS;
    }

    public long edge(long index) {
        return edges.get(index);
    }

    public boolean has(StateKind kind) {
        return (kindsSeen & 1 << kind.ordinal()) != 0;
    }

    /** Whether some move has several rows. */
    public boolean hasRowChoice() {
        return hasRowChoice;
    }
}
