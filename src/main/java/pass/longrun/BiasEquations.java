package pass.longrun;

import java.util.Arrays;
import pass.game.Blocks;

/**
 * The equations r + Q h = g of a chain with one bottom component, where g is tied to h at one node, preconditioned by
 * an incomplete factorisation that changes only the diagonal. With Eisenstat's trick, a preconditioned product costs
 * one pass over the entries. All this only makes guesses, so floats do for the entries.
 *
 * <p>Each row is scaled so that its pivot is 1: the matrix is diag(own) - L - U - X, with X between blocks.
 */
final class BiasEquations {
    /** The last pivot of an exact factorisation is 0. */
    private static final double LEAST_PIVOT = Double.parseDouble(System.getProperty("P", "0.01"));
    /** Longer rows are not searched for the way back. */
    private static final int SHORT_ROW = 64;

    final int nodes;
    final Blocks blocks;

    private final int anchor;
    private final double[] scale;
    private final double[] own;
    /** L and -X. The columns of X point into the second half of {@link #work}. */
    private final Triangle lower;

    private final Triangle upper;
    /** The result of the forward pass, and then that of the backward pass. */
    private final double[] work;
    /** g for each unit of h at the anchor. */
    private final double tie;

    private static final class Triangle {
        final int[] first;
        final int[] column;
        final float[] value;

        /** Takes over the length of each row, which stands one place late. */
        Triangle(int[] lengths) {
            first = lengths;
            for (int node = 1; node < first.length; node++) {
                first[node] += first[node - 1];
            }
            column = new int[first[first.length - 1]];
            value = new float[column.length];
        }

        double times(int node, double[] vector, double start) {
            double sum = start;
            // The test for inequality keeps the compiler from unrolling a loop that runs only a few times.
            for (int entry = first[node], end = first[node + 1]; entry != end; entry++) {
                sum += value[entry] * vector[column[entry]];
            }
            return sum;
        }
    }

    /** Each node takes its chosen row. The anchor is in the bottom component. */
    BiasEquations(Region region, double[] rates, int[] chosen, int anchor, Blocks blocks) {
        this.nodes = region.nodes;
        this.blocks = blocks;
        this.anchor = anchor;
        scale = new double[nodes];
        own = new double[nodes];
        work = new double[Blocks.arraySize(2L * nodes)];
        int[] lowers = new int[nodes + 1];
        int[] uppers = new int[nodes + 1];
        blocks.forEach((block, first, end) -> {
            for (int node = first; node < end; node++) {
                for (int entry = region.firstEntry[chosen[node]]; entry < region.firstEntry[chosen[node] + 1]; entry++) {
                    int target = region.target[entry];
                    (target > node && target < end ? uppers : lowers)[node + 1]++;
                }
            }
        });
        lower = new Triangle(lowers);
        upper = new Triangle(uppers);
        blocks.forEach((block, first, end) -> {
            for (int node = first; node < end; node++) {
                fill(region, rates, chosen[node], node, first, end);
            }
        });
        double[] times = new double[nodes];
        precondition(scale, times);
        tie = 1 / expand(times)[anchor];
    }

    private void fill(Region region, double[] rates, int row, int node, int first, int end) {
        double exit = 0;
        double returning = 0;
        for (int entry = region.firstEntry[row]; entry < region.firstEntry[row + 1]; entry++) {
            int target = region.target[entry];
            exit += rates[region.weight[entry]];
            returning += target >= first && target < node ? rates[region.weight[entry]] * entry(target, node) : 0;
        }
        scale[node] = exit > 0 ? 1 / Math.max(exit - returning, LEAST_PIVOT * exit) : 1;
        int below = lower.first[node];
        int above = upper.first[node];
        for (int entry = region.firstEntry[row]; entry < region.firstEntry[row + 1]; entry++) {
            int target = region.target[entry];
            float value = (float) (rates[region.weight[entry]] * scale[node]);
            own[node] += value;
            if (target > node && target < end) {
                upper.column[above] = nodes + target;
                upper.value[above++] = value;
            } else {
                boolean isInside = target >= first && target < node;
                lower.column[below] = isInside ? target : nodes + target;
                lower.value[below++] = isInside ? value : -value;
            }
        }
    }

    /** Of U. */
    private double entry(int node, int column) {
        double sum = 0;
        int end = Math.min(upper.first[node + 1], upper.first[node] + SHORT_ROW);
        for (int entry = upper.first[node]; entry != end; entry++) {
            sum += upper.column[entry] == nodes + column ? upper.value[entry] : 0;
        }
        return sum;
    }

    /** The right-hand side for a reward in each node. */
    double[] rightSide(double[] rewards) {
        double[] side = new double[nodes];
        for (int node = 0; node < nodes; node++) {
            side[node] = rewards[node] * scale[node];
        }
        precondition(side, side);
        return side;
    }

    /** The h that a solution stands for. */
    double[] expand(double[] solution) {
        blocks.forEach((block, first, end) -> backward(solution, first, end));
        return Arrays.copyOfRange(work, nodes, 2 * nodes);
    }

    double gain(double[] h) {
        return tie * h[anchor];
    }

    /** Multiplies by the preconditioned matrix. */
    void multiply(double[] vector, double[] product) {
        blocks.forEach((block, first, end) -> backward(vector, first, end));
        double gain = tie * work[nodes + anchor];
        blocks.forEach((block, first, end) -> forward(vector, gain, product, first, end));
    }

    private void precondition(double[] vector, double[] result) {
        Arrays.fill(work, 0);
        blocks.forEach((block, first, end) -> {
            for (int node = first; node < end; node++) {
                work[node] = lower.times(node, work, vector[node]);
                result[node] = work[node];
            }
        });
    }

    private void backward(double[] vector, int first, int end) {
        for (int node = end - 1; node >= first; node--) {
            work[nodes + node] = upper.times(node, work, vector[node]);
        }
    }

    private void forward(double[] vector, double gain, double[] product, int first, int end) {
        for (int node = first; node < end; node++) {
            double h = work[nodes + node];
            double solved = lower.times(node, work, vector[node] + (own[node] - 2) * h + gain * scale[node]);
            work[node] = solved;
            product[node] = h + solved;
        }
    }
}
