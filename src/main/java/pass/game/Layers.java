package pass.game;

import java.util.Arrays;

/** How many of a game's first states a run can be in after some steps. Found as far as it is asked for. */
public final class Layers {
    private int[] ends = new int[16];
    private int depth;
    /** The edges of the states before this one have been looked at. */
    private int scanned;

    private int reached;

    /** Runs start in the first so many states. */
    public Layers(int starts) {
        ends[0] = starts;
        reached = starts;
    }

    /**
     * One past the last state that is at most {@code steps} away, in a game that may have grown since the last call.
     * States after the first {@code explored} are taken to be still without their edges; -1 if those are needed.
     */
    public int within(long steps, SparseGame game, int explored) {
        while (depth < steps && scanned < ends[depth]) {
            if (ends[depth] > explored) {
                return -1;
            }
            for (long at = game.firstEdge(scanned), end = game.endEdge(ends[depth] - 1); at < end; at++) {
                reached = Math.max(reached, Edge.target(game.edge(at)) + 1);
            }
            scanned = ends[depth];
            if (++depth == ends.length) {
                ends = Arrays.copyOf(ends, 2 * depth);
            }
            ends[depth] = reached;
        }
        return ends[(int) Math.min(steps, depth)];
    }

    /** The same, with the game taken as it is. */
    public int within(long steps, SparseGame game) {
        return ends[0] == game.states() ? ends[0] : within(steps, game, game.states());
    }
}
