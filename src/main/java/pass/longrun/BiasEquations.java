package pass.longrun;

import java.util.Arrays;
import pass.game.Blocks;

/**
 * The equations r + Q h = g of a chain with one bottom component, where g is tied to h at the anchor, preconditioned
 * by an incomplete factorisation that changes only the diagonal. With Eisenstat's trick, a preconditioned product
 * costs one pass over the entries. All this only makes guesses.
 *
 * <p>Each row is scaled so that its pivot is 1: the matrix is diag(own) - L - U - X, with X between blocks. Nodes are
 * numbered in the policy's order, in which one pass carries what is known at the anchor to all of them.
 */
final class BiasEquations implements Equations {
    /** Relative to the exit rate. The last pivot of an exact factorisation is 0. */
    private static final double LEAST_PIVOT = 0.01;
    /** Longer rows are not searched for the way back. */
    private static final int SHORT_ROW = 64;

    private final int nodes;
    private final Blocks blocks;
    private final double[] rates;
    /** By node of the region, its number here. */
    private final int[] place;

    private final double[] scale;
    private final double[] own;
    /** L and X. The columns of X, like those of U, point into the second half of {@link #work}. */
    private final Triangle lower;

    private final Triangle upper;
    /** The result of the forward pass, and then the negated result of the backward pass. */
    private final double[] work;
    /** g for each unit of h at the anchor. */
    private final double tie;

    private final int anchor;

    private static final class Triangle {
        final int[] first;
        /** The number of the rate in the upper half, and the column in the lower. */
        final long[] entries;

        /** Takes over the length of each row, which stands one place late. */
        Triangle(int[] lengths) {
            first = lengths;
            for (int node = 1; node < first.length; node++) {
                first[node] += first[node - 1];
            }
            entries = new long[first[first.length - 1]];
        }

        double times(int node, double[] rates, double[] vector) {
            double sum = 0;
            // The test for inequality keeps the compiler from unrolling a loop that runs only a few times.
            for (int at = first[node], end = first[node + 1]; at != end; at++) {
                sum += rates[(int) (entries[at] >>> Integer.SIZE)] * vector[(int) entries[at]];
            }
            return sum;
        }
    }

    BiasEquations(Region region, double[] rates, Policy policy, Blocks blocks) {
        this.nodes = region.nodes;
        this.rates = rates;
        this.blocks = blocks;
        anchor = policy.anchor();
        place = new int[nodes];
        for (int node = 0; node < nodes; node++) {
            place[policy.order()[node]] = node;
        }
        scale = new double[nodes];
        own = new double[nodes];
        work = new double[Blocks.arraySize(2L * nodes)];
        int[] lowers = new int[nodes + 1];
        int[] uppers = new int[nodes + 1];
        // Both passes read the region in its own order, which is much quicker than to jump about in it.
        blocks.forEach((block, first, end) -> {
            for (int node = first; node < end; node++) {
                count(region, policy.rows()[node], place[node], lowers, uppers);
            }
        });
        lower = new Triangle(lowers);
        upper = new Triangle(uppers);
        blocks.forEach((block, first, end) -> {
            for (int node = first; node < end; node++) {
                fill(region, policy.rows()[node], place[node]);
            }
        });
        blocks.forEach((block, first, end) -> factor(first, end));
        double[] times = scale.clone();
        precondition(times);
        blocks.forEach((block, first, end) -> backward(times, first, end));
        tie = -1 / work[nodes];
    }

    private void count(Region region, int row, int node, int[] lowers, int[] uppers) {
        int end = blocks.first(blocks.of(node) + 1);
        int above = 0;
        for (int entry = region.firstEntry[row]; entry != region.firstEntry[row + 1]; entry++) {
            int target = place[region.target[entry]];
            above += ((node - target) & (target - end)) >>> 31;
        }
        uppers[node + 1] = above;
        lowers[node + 1] = region.firstEntry[row + 1] - region.firstEntry[row] - above;
    }

    private void fill(Region region, int row, int node) {
        int block = blocks.of(node);
        int first = blocks.first(block);
        int end = blocks.first(block + 1);
        int below = lower.first[node];
        int above = upper.first[node];
        double exit = 0;
        for (int entry = region.firstEntry[row]; entry != region.firstEntry[row + 1]; entry++) {
            int target = place[region.target[entry]];
            long rate = (long) region.weight[entry] << Integer.SIZE;
            exit += rates[region.weight[entry]];
            if (target > node && target < end) {
                upper.entries[above++] = rate | (nodes + target);
            } else {
                lower.entries[below++] = rate | (target >= first && target < node ? target : nodes + target);
            }
        }
        own[node] = exit;
    }

    /** A pivot is the exit rate, less what comes straight back from earlier nodes. */
    private void factor(int first, int end) {
        for (int node = first; node < end; node++) {
            double pivot = own[node];
            for (int at = lower.first[node]; at != lower.first[node + 1]; at++) {
                int target = (int) lower.entries[at];
                pivot -= target < nodes ? rate(lower.entries[at]) * scale[target] * rateBack(target, node) : 0;
            }
            scale[node] = own[node] > 0 ? 1 / Math.max(pivot, LEAST_PIVOT * own[node]) : 1;
            own[node] *= scale[node];
        }
    }

    private double rateBack(int from, int to) {
        double sum = 0;
        int end = Math.min(upper.first[from + 1], upper.first[from] + SHORT_ROW);
        for (int at = upper.first[from]; at != end; at++) {
            sum += (int) upper.entries[at] == nodes + to ? rate(upper.entries[at]) : 0;
        }
        return sum;
    }

    private double rate(long entry) {
        return rates[(int) (entry >>> Integer.SIZE)];
    }

    /** The right-hand side for a reward in each node of the region. */
    double[] rightSide(double[] rewards) {
        double[] side = new double[nodes];
        for (int node = 0; node < nodes; node++) {
            side[place[node]] = rewards[node] * scale[place[node]];
        }
        precondition(side);
        return side;
    }

    /** By node of the region, the h that a solution stands for. */
    double[] expand(double[] solution) {
        blocks.forEach((block, first, end) -> backward(solution, first, end));
        double[] h = new double[nodes];
        Arrays.setAll(h, node -> -work[nodes + place[node]]);
        return h;
    }

    double gain(double[] h) {
        return tie * h[anchor];
    }

    @Override
    public Blocks blocks() {
        return blocks;
    }

    @Override
    public void multiply(double[] vector, double[] product) {
        blocks.forEach((block, first, end) -> backward(vector, first, end));
        double gain = -tie * work[nodes];
        blocks.forEach((block, first, end) -> forward(vector, gain, product, first, end));
    }

    private void precondition(double[] vector) {
        Arrays.fill(work, nodes, 2 * nodes, 0);
        blocks.forEach((block, first, end) -> forward(vector, 0, vector, first, end));
    }

    private void backward(double[] vector, int first, int end) {
        for (int node = end - 1; node >= first; node--) {
            work[nodes + node] = scale[node] * upper.times(node, rates, work) - vector[node];
        }
    }

    private void forward(double[] vector, double gain, double[] product, int first, int end) {
        for (int node = first; node < end; node++) {
            double h = -work[nodes + node];
            double solved = vector[node] + (own[node] - 2) * h + scale[node] * (gain + lower.times(node, rates, work));
            work[node] = solved;
            product[node] = h + solved;
        }
    }
}
