package pass.solve;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import pass.game.SparseGame;

/** The moving states in a short range of places, with their edges laid out for sweeps. A thread sweeps a block at a time. */
final class StepBlock {
    static final int BITS = 11;

    private static final int MASK = (1 << BITS) - 1;

    /** The blocks whose values this one depends on, itself among them. */
    final int[] reads;

    final int longestRow;
    private final StepGroup[] groups;
    private final long size;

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
    record Rule(
            double[] weights,
            boolean maximises,
            boolean opponentsMaximise,
            double least,
            double nearOne,
            double belowOne) {}

    StepBlock(int index, SparseGame game, Placement placement, BitSet moving, boolean collects) {
        int first = index << BITS;
        long[] sorted = new long[MASK + 1];
        int count = 0;
        for (int place = first; place < Math.min(game.states(), first + MASK + 1); place++) {
            int state = placement.state(place);
            if (moving.get(state) && game.firstEdge(state) < game.endEdge(state)) {
                sorted[count++] = (StepGroup.hash(game, state) << BITS) | (place & MASK);
            }
        }
        Arrays.sort(sorted, 0, count);
        int[] places = new int[count];
        Arrays.setAll(places, i -> first | (int) (sorted[i] & MASK));
        BitSet blocks = new BitSet();
        blocks.set(index);
        List<StepGroup> found = new ArrayList<>();
        for (int start = 0, end = 1; start < count; start = end++) {
            while (end < count
                    && StepGroup.areAlike(game, placement.state(places[start]), placement.state(places[end]))) {
                end++;
            }
            found.add(new StepGroup(Arrays.copyOfRange(places, start, end), game, placement, collects, blocks));
        }
        groups = found.toArray(new StepGroup[0]);
        reads = blocks.stream().toArray();
        longestRow = found.stream().mapToInt(group -> group.longestRow).max().orElse(0);
        size = found.stream().mapToLong(StepGroup::size).sum();
    }

    /** Room for one thread's intermediate results. */
    static double[][] newScratch() {
        return new double[2][MASK + 1];
    }

    /** The number of edges. */
    long size() {
        return size;
    }

    /** Takes one step, and tells whether any value is another than before. */
    boolean sweep(Rule rule, double[] from, double[] to, double[][] scratch) {
        boolean changes = false;
        for (StepGroup group : groups) {
            changes |= group.sweep(rule, from, to, scratch[0], scratch[1]);
        }
        return changes;
    }
}
