package pass.explore;

import java.util.Arrays;
import pass.game.Edge;
import pass.model.GaveUpException;
import pass.model.Player;

/** The edges of one state, with packed states as targets. Flat and reusable. */
public final class Successors {
    /** The step of an edge that is not traced, or is a reward. */
    public static final int NO_STEP = -1;

    final int words;
    // The explorer keeps the edges of a batch of states here. The current state's are those from start to end.
    long[] targets;
    /** As in the game, but with the target 0 until it is looked up. */
    long[] edges = new long[16];

    int[] steps = new int[16];
    int start;
    int end;
    private boolean isDeadlock;
    private int owner = Player.NOBODY;

    /** For states of {@code words} longs. */
    public Successors(int words) {
        this.words = words;
        this.targets = new long[edges.length * words];
    }

    public void clear() {
        end = start;
        isDeadlock = false;
        owner = Player.NOBODY;
    }

    public int size() {
        return end - start;
    }

    /** Adds an edge to the state that starts at {@code offset} in {@code target}. */
    public void add(long[] target, int offset, int weight, int step) {
        reserve(1);
        for (int word = 0; word < words; word++) {
            targets[end * words + word] = target[offset + word];
        }
        steps[end] = step;
        edges[end++] = Edge.of(0, weight);
    }

    public void add(long[] target, int weight) {
        add(target, 0, weight, NO_STEP);
    }

    /** Rewards come first in their row. */
    public void addReward(int weight) {
        reserve(1);
        steps[end] = NO_STEP;
        edges[end++] = Edge.of(Edge.REWARD, weight);
    }

    /** Makes the last edge the last of its row. */
    public void endRow() {
        edges[end - 1] |= Edge.ENDS_ROW;
    }

    /** Makes the last edge the last of its row and its move. */
    public void endMove() {
        edges[end - 1] |= Edge.ENDS_MOVE;
    }

    /** Has this state counted as a deadlock. */
    public void markDeadlock() {
        isDeadlock = true;
    }

    public boolean isDeadlock() {
        return isDeadlock;
    }

    /** Says which player of a game picks the move. */
    public void setOwner(int player) {
        owner = player;
    }

    public int owner() {
        return owner;
    }

    /** One word of an edge's target. */
    public long target(int edge, int word) {
        return targets[(start + edge) * words + word];
    }

    /** A copy of an edge's target. */
    public long[] target(int edge) {
        return Arrays.copyOfRange(targets, (start + edge) * words, (start + edge + 1) * words);
    }

    public int weight(int edge) {
        return Edge.weight(edges[start + edge]);
    }

    /** The edge's number in {@link Steps}, or {@link #NO_STEP}. */
    public int step(int edge) {
        return steps[start + edge];
    }

    public boolean isReward(int edge) {
        return Edge.target(edges[start + edge]) == Edge.REWARD;
    }

    public boolean endsRow(int edge) {
        return Edge.endsRow(edges[start + edge]);
    }

    public boolean endsMove(int edge) {
        return Edge.endsMove(edges[start + edge]);
    }

    /** Makes room for more edges, which may replace the arrays. */
    void reserve(long more) {
        if (end + more > edges.length) {
            grow(end + more);
        }
    }

    private void grow(long needed) {
        if (needed * words > Integer.MAX_VALUE / 4) {
            throw new GaveUpException("a state has too many transitions");
        }
        int capacity = (int) Math.max(needed, 2L * edges.length);
        targets = Arrays.copyOf(targets, capacity * words);
        steps = Arrays.copyOf(steps, capacity);
        edges = Arrays.copyOf(edges, capacity);
    }
}
