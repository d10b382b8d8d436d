package pass.solve;

import java.util.Arrays;
import java.util.BitSet;
import pass.game.Edge;
import pass.game.SparseGame;
import pass.model.Direction;
import pass.solve.StepBlock.Rule;

/**
 * States whose rows have the same lengths, and who pull the same way. Their first edges lie together, then their
 * second ones, and so on, so that a sweep is a few plain loops with no branch in them.
 */
final class StepGroup {
    private static final int MIXED = -1;

    final int longestRow;
    /** Where the states lie in a vector. */
    private final int[] places;

    private final boolean isOpposed;
    // By edge of a state. A reward leads to the place after all states, which always holds 1.
    private final boolean[] endsRow;
    private final int[] sharedWeights;
    // By edge of a state, and then by state.
    private final int[] targets;
    private final int[] weights;

    /** Adds the blocks that the states lead to, to {@code reads}. */
    StepGroup(int[] places, SparseGame game, Placement placement, boolean collects, BitSet reads) {
        this.places = places;
        int model = placement.state(places[0]);
        isOpposed = isOpposed(game, model);
        int[] offsets = new int[(int) (game.endEdge(model) - game.firstEdge(model))];
        int length = 0;
        for (int offset = 0; offset < offsets.length; offset++) {
            if (collects || Edge.target(game.edge(game.firstEdge(model) + offset)) != Edge.REWARD) {
                offsets[length++] = offset;
            }
        }
        endsRow = new boolean[length];
        sharedWeights = new int[length];
        int longest = 0;
        for (int slot = 0, rowStart = 0; slot < length; slot++) {
            long edge = game.edge(game.firstEdge(model) + offsets[slot]);
            endsRow[slot] = Edge.endsRow(edge);
            sharedWeights[slot] = Edge.weight(edge);
            longest = Math.max(longest, slot + 1 - rowStart);
            rowStart = endsRow[slot] ? slot + 1 : rowStart;
        }
        longestRow = longest;
        targets = new int[Math.multiplyExact(length, places.length)];
        weights = new int[targets.length];
        for (int i = 0; i < places.length; i++) {
            long first = game.firstEdge(placement.state(places[i]));
            for (int slot = 0, at = i; slot < length; slot++, at += places.length) {
                long edge = game.edge(first + offsets[slot]);
                weights[at] = Edge.weight(edge);
                sharedWeights[slot] = sharedWeights[slot] == weights[at] ? weights[at] : MIXED;
                if (Edge.target(edge) == Edge.REWARD) {
                    targets[at] = game.states();
                } else {
                    targets[at] = placement.place(Edge.target(edge));
                    reads.set(targets[at] >>> StepBlock.BITS);
                }
            }
        }
    }

    /** Equal for states that {@link #areAlike}. */
    static long hash(SparseGame game, int state) {
        long hash = isOpposed(game, state) ? 1 : 2;
        for (long at = game.firstEdge(state), end = game.endEdge(state); at < end; at++) {
            hash = 5 * hash + role(game.edge(at));
        }
        return hash;
    }

    static boolean areAlike(SparseGame game, int state, int other) {
        long distance = game.firstEdge(other) - game.firstEdge(state);
        boolean alike = game.endEdge(other) - game.endEdge(state) == distance
                && isOpposed(game, state) == isOpposed(game, other);
        for (long at = game.firstEdge(state), end = game.endEdge(state); alike && at < end; at++) {
            alike = role(game.edge(at)) == role(game.edge(at + distance));
        }
        return alike;
    }

    private static int role(long edge) {
        return Edge.target(edge) == Edge.REWARD ? 2 : Edge.endsRow(edge) ? 1 : 0;
    }

    private static boolean isOpposed(SparseGame game, int state) {
        return game.wish(state, Direction.MAX) != Direction.MAX;
    }

    int size() {
        return targets.length;
    }

    /** Takes one step, and tells whether any value is another than before. The last two arrays are scratch. */
    boolean sweep(Rule rule, double[] from, double[] to, double[] best, double[] sums) {
        boolean maximises = isOpposed ? rule.opponentsMaximise() : rule.maximises();
        int slot = sumRow(0, rule.weights(), from, best);
        while (slot < endsRow.length) {
            slot = sumRow(slot, rule.weights(), from, sums);
            pick(maximises, best, sums, places.length);
        }
        return store(rule, maximises, best, from, to);
    }

    /** Returns the slot after the row. */
    private int sumRow(int first, double[] table, double[] from, double[] sums) {
        Arrays.fill(sums, 0, places.length, 0);
        int slot = first;
        do {
            if (sharedWeights[slot] == MIXED) {
                add(table, slot * places.length, from, sums);
            } else {
                add(table[sharedWeights[slot]], slot * places.length, from, sums);
            }
        } while (!endsRow[slot++]);
        return slot;
    }

    private void add(double weight, int start, double[] from, double[] sums) {
        for (int i = 0; i < places.length; i++) {
            sums[i] += weight * from[targets[start + i]];
        }
    }

    private void add(double[] table, int start, double[] from, double[] sums) {
        for (int i = 0; i < places.length; i++) {
            sums[i] += table[weights[start + i]] * from[targets[start + i]];
        }
    }

    private static void pick(boolean maximises, double[] best, double[] sums, int count) {
        if (maximises) {
            for (int i = 0; i < count; i++) {
                best[i] = Math.max(best[i], sums[i]);
            }
        } else {
            for (int i = 0; i < count; i++) {
                best[i] = Math.min(best[i], sums[i]);
            }
        }
    }

    private boolean store(Rule rule, boolean maximises, double[] best, double[] from, double[] to) {
        double least = rule.least();
        double nearOne = rule.nearOne();
        long changes = 0;
        for (int i = 0; i < places.length; i++) {
            double value = best[i];
            if (value >= nearOne) {
                value = isSure(i, maximises, from) ? 1 : Math.max(least, Math.min(value, rule.belowOne()));
            } else if (value < least && value > 0) {
                value = least;
            }
            changes |= Double.doubleToRawLongBits(value) ^ Double.doubleToRawLongBits(from[places[i]]);
            to[places[i]] = value;
        }
        return changes != 0;
    }

    /** Whether the chosen row leads only to states that are worth 1. */
    private boolean isSure(int i, boolean maximises, double[] from) {
        boolean isRowSure = true;
        for (int slot = 0; slot < endsRow.length; slot++) {
            isRowSure = isRowSure && from[targets[slot * places.length + i]] == 1;
            if (endsRow[slot]) {
                if (isRowSure == maximises) {
                    return maximises;
                }
                isRowSure = true;
            }
        }
        return !maximises;
    }
}
