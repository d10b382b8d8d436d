package pass.solve;

import java.util.Arrays;
import java.util.BitSet;
import pass.game.Edge;
import pass.game.SparseGame;
import pass.model.Direction;

/**
 * Copies states of the game to an {@link Arena}. They are its first nodes. Where both players choose in a state, each
 * move with several rows gets a further node, for player 2.
 */
final class ArenaReader {
    /** The origin of a row that only leads to a move's node. */
    static final long LINK = -1;

    final Arena arena = new Arena(16, 16, 16);
    /** By row, its first edge in the game; only kept by a faithful reader. */
    long[] origins = new long[0];
    /** The states with a self-loop that earns a negative reward, by node. */
    final BitSet negativeLoops = new BitSet();

    private final Objective objective;
    private final SparseGame game;
    private final RowReader row;
    private final Meter meter;
    private final boolean faithful;
    /** Pairs of a state and the first edge of a move that waits for its node. */
    private long[] moves = new long[16];

    private int moveCount;

    /** A faithful reader remembers where rows came from, and keeps the players apart even where they agree. */
    ArenaReader(Objective objective, Values values, Meter meter, boolean faithful) {
        this.objective = objective;
        this.game = objective.game;
        this.row = new RowReader(objective, values);
        this.meter = meter;
        this.faithful = faithful;
    }

    /** {@code nodeOf} gives each of the states its position, and each solved state the mark of being done. */
    Arena read(int[] states, int[] nodeOf) {
        arena.clear();
        negativeLoops.clear();
        moveCount = 0;
        for (int state : states) {
            if (game.hasRowChoice() && (faithful || game.wish(state, objective.player1) != objective.player2)) {
                readMoves(state, states.length, nodeOf);
            } else {
                readRows(state, game.firstEdge(state), game.endEdge(state), nodeOf);
                arena.endNode(objective.maximises(state));
            }
        }
        for (int move = 0; move < moveCount; move++) {
            long start = moves[2 * move + 1];
            readRows((int) moves[2 * move], start, endOf(start, Edge.ENDS_MOVE), nodeOf);
            arena.endNode(objective.player2 == Direction.MAX);
        }
        return arena;
    }

    private void readMoves(int state, int firstMoveNode, int[] nodeOf) {
        long start = game.firstEdge(state);
        long end = game.endEdge(state);
        if (endOf(start, Edge.ENDS_MOVE) == end) {
            readRows(state, start, end, nodeOf);
            arena.endNode(objective.player2 == Direction.MAX);
            return;
        }
        while (start < end) {
            long next = endOf(start, Edge.ENDS_MOVE);
            if (endOf(start, Edge.ENDS_ROW) == next) {
                readRows(state, start, next, nodeOf);
            } else {
                if (2 * moveCount == moves.length) {
                    moves = Arrays.copyOf(moves, 2 * moves.length);
                }
                moves[2 * moveCount] = state;
                moves[2 * moveCount + 1] = start;
                arena.addEntry(firstMoveNode + moveCount++, 1);
                remember(LINK);
                arena.endRow(0, 0, 0, false);
            }
            start = next;
        }
        arena.endNode(objective.maximises(state));
    }

    private long endOf(long start, long flag) {
        long at = start;
        while ((game.edge(at) & flag) != flag) {
            at++;
        }
        return at + 1;
    }

    private void readRows(int state, long start, long end, int[] nodeOf) {
        meter.tick(4 * (end - start));
        for (long at = start; at < end; ) {
            remember(at);
            long next = row.read(state, at, nodeOf, arena);
            double error = objective.weightError + Rounding.ofSum(next - at);
            if (row.divisor != 1) {
                for (int entry = arena.firstEntry[arena.rows]; entry < arena.entries; entry++) {
                    arena.probability[entry] /= row.divisor;
                }
            }
            // The factor covers the divisor, which is as inexact as the weights.
            arena.error = Math.max(arena.error, 2 * error);
            if (row.underflows) {
                arena.underflow = Math.max(arena.underflow, 4 * (next - at + 1) * Double.MIN_NORMAL / row.divisor);
            }
            if (row.isNegativeLoop) {
                negativeLoops.set(nodeOf[state]);
            }
            arena.endRow(row.lower, row.upper, row.exit / row.divisor, row.least < 1);
            at = next;
        }
    }

    private void remember(long origin) {
        if (faithful) {
            if (arena.rows == origins.length) {
                origins = Arrays.copyOf(origins, 2 * origins.length + 16);
            }
            origins[arena.rows] = origin;
        }
    }
}
