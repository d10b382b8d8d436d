package pass.solve;

import java.util.Arrays;
import java.util.BitSet;
import pass.game.Edge;
import pass.game.SparseGame;
import pass.model.Direction;

/** The moving states in a short range, with their edges laid out for sweeps. A thread sweeps a block at a time. */
final class StepBlock {
    static final int BITS = 11;

    private static final int MASK = (1 << BITS) - 1;

    /** The blocks whose values this one depends on, itself among them. */
    final int[] reads;

    final int longestRow;
    /** Those of one shape lie together, so that the processor predicts where rows end. */
    private final int[] states;
    /** By position in {@link #states}. */
    private final boolean[] isOpposed;
    /** Only a state's last edge ends a move. A reward leads to one more state, which is always worth 1. */
    private final long[] edges;

    /**
     * How a sweep rounds, so that 0 and 1 only ever stand for themselves.
     *
     * @param maximises outside the opponents' states
     * @param opponentsMaximise in them
     * @param least what smaller positive values are raised to, so that no product underflows
     * @param nearOne a probability from here on may be exactly 1; NaN for rewards
     * @param belowOne what larger probabilities are lowered to, unless they are exactly 1
     */
    @SuppressWarnings("ArrayRecordComponent")
    record Rule(double[] weights, boolean maximises, boolean opponentsMaximise, double least, double nearOne, double belowOne) {}

    StepBlock(int index, SparseGame game, BitSet moving, boolean collects) {
        int first = index << BITS;
        int end = Math.min(game.states(), first + MASK + 1);
        long[] shapes = new long[end - first];
        int count = 0;
        for (int state = first; state < end; state++) {
            if (moving.get(state) && game.firstEdge(state) < game.endEdge(state)) {
                shapes[count++] = shape(game, state) << BITS | (state & MASK);
            }
        }
        Arrays.sort(shapes, 0, count);
        states = new int[count];
        isOpposed = new boolean[count];
        long[] copied = new long[count == 0 ? 0 : Math.toIntExact(game.endEdge(end - 1) - game.firstEdge(first))];
        BitSet blocks = new BitSet();
        blocks.set(index);
        int size = 0;
        int longest = 0;
        for (int i = 0; i < count; i++) {
            states[i] = first | (int) (shapes[i] & MASK);
            isOpposed[i] = game.wish(states[i], Direction.MAX) != Direction.MAX;
            int rowStart = size;
            for (long at = game.firstEdge(states[i]), last = game.endEdge(states[i]); at < last; at++) {
                long edge = game.edge(at);
                if (Edge.target(edge) != Edge.REWARD) {
                    blocks.set(Edge.target(edge) >>> BITS);
                    copied[size++] = edge & Long.MAX_VALUE;
                } else if (collects) {
                    copied[size++] = Edge.of(game.states(), Edge.weight(edge));
                }
                longest = Math.max(longest, size - rowStart);
                rowStart = Edge.endsRow(edge) ? size : rowStart;
            }
            copied[size - 1] |= Edge.ENDS_MOVE;
        }
        edges = size == copied.length ? copied : Arrays.copyOf(copied, size);
        reads = blocks.stream().toArray();
        longestRow = longest;
    }

    /** A hash of the lengths of the state's rows. */
    private static long shape(SparseGame game, int state) {
        long shape = 1;
        for (long at = game.firstEdge(state), end = game.endEdge(state); at < end; at++) {
            shape = 3 * shape + (game.edge(at) >>> 63);
        }
        return shape;
    }

    int size() {
        return edges.length;
    }

    /** Takes one step, and tells whether any value is another than before. */
    boolean sweep(Rule rule, double[] from, double[] to) {
        double[] weights = rule.weights;
        double least = rule.least;
        double nearOne = rule.nearOne;
        long changes = 0;
        int at = 0;
        for (int i = 0; i < states.length; i++) {
            int state = states[i];
            boolean maximises = isOpposed[i] ? rule.opponentsMaximise : rule.maximises;
            int start = at;
            long edge;
            double best = 0;
            do {
                edge = edges[at++];
                best += weights[Edge.weight(edge)] * from[Edge.target(edge)];
            } while (!Edge.endsRow(edge));
            while (!Edge.endsMove(edge)) {
                double sum = 0;
                do {
                    edge = edges[at++];
                    sum += weights[Edge.weight(edge)] * from[Edge.target(edge)];
                } while (!Edge.endsRow(edge));
                best = maximises ? Math.max(best, sum) : Math.min(best, sum);
            }
            if (best >= nearOne) {
                best = isSure(start, at, maximises, from) ? 1 : Math.max(least, Math.min(best, rule.belowOne));
            } else if (best < least && best > 0) {
                best = least;
            }
            changes |= Double.doubleToRawLongBits(best) ^ Double.doubleToRawLongBits(from[state]);
            to[state] = best;
        }
        return changes != 0;
    }

    /** Whether the chosen row leads only to states that are worth 1. */
    private boolean isSure(int start, int end, boolean maximises, double[] from) {
        boolean isRowSure = true;
        for (int at = start; at < end; at++) {
            isRowSure &= from[Edge.target(edges[at])] == 1;
            if (Edge.endsRow(edges[at])) {
                if (isRowSure == maximises) {
                    return maximises;
                }
                isRowSure = true;
            }
        }
        return !maximises;
    }
}
