package pass.game;

import java.util.BitSet;
import java.util.Set;
import pass.model.Bounds;
import pass.model.Direction;
import pass.model.GaveUpException;
import pass.model.Player;
import pass.model.Rational;
import pass.model.Real;

/**
 * A two-player stochastic game. In an inner state, player 1 picks a move, player 2 picks one of its rows, and chance
 * picks one of the row's {@link Edge edges}. An MDP has one row in each move, and a chain one move in each state too.
 *
 * <p>The probabilities of a row are positive and sum to exactly 1. Two of its edges may share a target. Edges to
 * {@link Edge#REWARD} come first in their row; their weights add up, and are never exactly 0. The initial states are
 * the first ones.
 *
 * <p>Where the model is itself a game, player 1 stands for all its players: each state has an {@link #owner}, and in
 * those of the {@link #against opponents}, player 1 wants the opposite of what it wants elsewhere.
 */
public final class SparseGame {
    private static final int KIND_BITS = 3;
    private static final int TAG_BITS = KIND_BITS + Short.SIZE;

    private final Weights weights;
    private final int initialStates;
    /** For each state, where its edges end, and its {@link #tag}. */
    private final LongPages states;

    private final LongPages edges;
    /** The states that follow those in {@link #states}. */
    private int frontier;

    private boolean hasRowChoice;
    private int kindsSeen;
    private BitSet opponents = new BitSet();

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
        LongPages ended = edges.prefix(firstEdge((int) states.size()));
        SparseGame game = new SparseGame(weights, initialStates, states.prefix(states.size()), ended);
        game.frontier = total - (int) states.size();
        game.opponents = opponents;
        game.hasRowChoice = hasRowChoice;
        game.kindsSeen = kindsSeen | (game.frontier > 0 ? 1 << StateKind.FRONTIER.code() : 0);
        return game;
    }

    /** A view in which these players, known by their positions, work against the others. */
    public SparseGame against(Set<Integer> players) {
        SparseGame game = withFrontier(states());
        game.opponents = new BitSet();
        players.forEach(game.opponents::set);
        return game;
    }

    /** An empty game with the same weights and opponents. */
    public SparseGame blank(int initial) {
        SparseGame game = new SparseGame(weights, initial);
        game.opponents = opponents;
        return game;
    }

    /** A state's kind and owner in one number. */
    public static int tag(StateKind kind, int owner) {
        return (owner - Player.NOBODY) << KIND_BITS | kind.code();
    }

    public static StateKind kindOf(int tag) {
        return StateKind.of(tag & ((1 << KIND_BITS) - 1));
    }

    /**
     * A copy with other ends and initial states: a run ends in {@code goal}, and otherwise misses outside {@code stay}.
     */
    public SparseGame endingIn(BitSet stay, BitSet goal, int initial) {
        SparseGame game = blank(initial);
        for (int state = 0; state < states(); state++) {
            StateKind kind = goal.get(state) ? StateKind.GOAL : stay.get(state) ? kind(state) : StateKind.MISS;
            if (kind == StateKind.INNER) {
                game.addEdges(this, firstEdge(state), endEdge(state));
            }
            game.endState(kind, owner(state));
        }
        return game;
    }

    /** A copy in which a run stays for ever in these states, and earns nothing there. */
    public SparseGame idlingIn(BitSet ends) {
        SparseGame game = blank(initialStates);
        for (int state = 0; state < states(); state++) {
            if (ends.get(state)) {
                game.addEdge(Edge.of(state, Weights.ONE) | Edge.ENDS_MOVE);
            } else {
                game.addEdges(this, firstEdge(state), endEdge(state));
            }
            game.endState(ends.get(state) ? StateKind.INNER : kind(state), owner(state));
        }
        return game;
    }

    /** The first {@code total} states, of which all but the first {@code explored} are on the frontier. */
    public SparseGame firstStates(int explored, int total) {
        SparseGame game =
                new SparseGame(weights, initialStates, states.prefix(explored), edges.prefix(firstEdge(explored)));
        game.hasRowChoice = hasRowChoice;
        game.kindsSeen = kindsSeen;
        game.opponents = opponents;
        return game.withFrontier(total);
    }

    /** The number of states before the last ones that are on the frontier. */
    public int explored() {
        return (int) states.size();
    }

    /** Appends {@code count} states at once. The edges of each end in {@code newEdges} where {@code ends} says. */
    public void addStates(int count, int[] tags, int[] ends, long[] newEdges, boolean withRowChoice) {
        long first = edges.size();
        hasRowChoice |= withRowChoice;
        edges.addAll(newEdges, count == 0 ? 0 : ends[count - 1]);
        for (int i = 0; i < count; i++) {
            kindsSeen |= 1 << (tags[i] & ((1 << KIND_BITS) - 1));
            states.add((first + ends[i]) << TAG_BITS | tags[i]);
        }
    }

    /** Appends an edge to the state that is being built. */
    public void addEdge(long edge) {
        hasRowChoice |= (edge & Edge.ENDS_MOVE) == Edge.ENDS_ROW;
        edges.add(edge);
    }

    /** Appends a range of another game's edges. */
    public void addEdges(SparseGame from, long first, long end) {
        for (long at = first; at < end; at++) {
            addEdge(from.edge(at));
        }
    }

    /** Ends the state that is being built. */
    public void endState(StateKind kind) {
        endState(kind, Player.NOBODY);
    }

    public void endState(StateKind kind, int owner) {
        kindsSeen |= 1 << kind.code();
        states.add(edges.size() << TAG_BITS | tag(kind, owner));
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
        return state < states.size() ? kindOf((int) states.get(state)) : StateKind.FRONTIER;
    }

    /** The position of the model's player that picks the move, or {@link Player#NOBODY}. */
    public int owner(int state) {
        int tag = state < states.size() ? (int) states.get(state) & ((1 << TAG_BITS) - 1) : 0;
        return (tag >>> KIND_BITS) + Player.NOBODY;
    }

    public boolean hasOpponents() {
        return !opponents.isEmpty();
    }

    /** What player 1 wants in a state, if it wants {@code direction} outside the opponents' states. */
    public Direction wish(int state, Direction direction) {
        int owner = opponents.isEmpty() ? Player.NOBODY : owner(state);
        return owner != Player.NOBODY && opponents.get(owner) ? direction.opposite() : direction;
    }

    public long firstEdge(int state) {
        return state == 0 ? 0 : endEdge(state - 1);
    }

    /** One past the state's last edge. */
    public long endEdge(int state) {
        return state < states.size() ? states.get(state) >>> TAG_BITS : edges.size();
    }

    public long edge(long index) {
        return edges.get(index);
    }

    /** Throws {@link GaveUpException} if the edge's weight is not rational. */
    public Rational exactWeight(long index) {
        Real weight = weights.value(Edge.weight(edge(index)));
        if (weight == null || !weight.isExact()) {
            throw new GaveUpException("a weight is not known exactly");
        }
        return weight.lower();
    }

    public boolean hasNegativeReward() {
        double[] lowers = weights.lowers();
        for (long at = 0; at < edges(); at++) {
            if (lowers[Edge.weight(edge(at))] < 0) {
                return true;
            }
        }
        return false;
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
