package pass.longrun;

import pass.game.Blocks;
import pass.game.Components;
import pass.game.Edge;
import pass.game.SparseGame;
import pass.model.Budget;

/**
 * The equations x = c + P x of a strongly connected component of a chain that runs leave, without its self-loops. A
 * Gauss-Seidel sweep in the order of the states is the preconditioner. All this only makes guesses.
 */
final class Transients implements Equations {
    private static final int MAX_ROUNDS = 4;
    private static final double DEEPEST_REDUCTION = 1e-12;
    private static final double SAFETY = 0.01;

    private final int nodes;
    private final int[] first;
    private final int[] target;
    private final double[] chance;

    /** {@code nodeOf} gives each of the states its position, and each other successor the mark of being done. */
    Transients(SparseGame game, double[] weights, int[] states, int[] nodeOf) {
        nodes = states.length;
        long edges = 0;
        for (int state : states) {
            edges += game.endEdge(state) - game.firstEdge(state);
        }
        first = new int[nodes + 1];
        target = new int[Blocks.arraySize(edges)];
        chance = new double[target.length];
        for (int node = 0, entry = 0; node < nodes; first[++node] = entry) {
            int state = states[node];
            double moving = 0;
            for (long at = game.firstEdge(state), end = game.endEdge(state); at < end; at++) {
                int next = Edge.target(game.edge(at));
                if (next != Edge.REWARD && next != state) {
                    moving += weights[Edge.weight(game.edge(at))];
                    if (nodeOf[next] != Components.DONE) {
                        target[entry] = nodeOf[next];
                        chance[entry++] = weights[Edge.weight(game.edge(at))];
                    }
                }
            }
            for (int at = first[node]; at < entry; at++) {
                chance[at] /= moving;
            }
        }
    }

    /** Improves x until no residual exceeds {@code allowed}, and tells whether it got there. */
    boolean solve(double[] constants, double[] x, double allowed, Budget budget) {
        double[] residuals = new double[nodes];
        boolean hasConverged = true;
        for (int round = 0; ; round++) {
            double worst = worst(constants, x, residuals);
            if (worst <= allowed || round == MAX_ROUNDS || !hasConverged) {
                return worst <= allowed;
            }
            for (int node = 0; node < nodes; node++) {
                double sum = residuals[node];
                for (int entry = first[node]; entry != first[node + 1]; entry++) {
                    sum += target[entry] < node ? chance[entry] * residuals[target[entry]] : 0;
                }
                residuals[node] = sum;
            }
            Krylov krylov = new Krylov(this, residuals);
            double[] correction = krylov.solve(Math.max(DEEPEST_REDUCTION, SAFETY * allowed / worst), budget);
            hasConverged = krylov.hasConverged();
            for (int node = 0; node < nodes; node++) {
                x[node] += correction[node];
            }
        }
    }

    boolean holds(double[] constants, double[] x, double allowed) {
        return worst(constants, x, new double[nodes]) <= allowed;
    }

    private double worst(double[] constants, double[] x, double[] residuals) {
        double worst = 0;
        for (int node = 0; node < nodes; node++) {
            residuals[node] = constants[node] + mean(node, x) - x[node];
            worst = Math.max(worst, Math.abs(residuals[node]));
        }
        return worst;
    }

    @Override
    public Blocks blocks() {
        return new Blocks(nodes, 1, 1);
    }

    /** The vector less what a sweep makes of it. */
    @Override
    public void multiply(double[] vector, double[] product) {
        System.arraycopy(vector, 0, product, 0, nodes);
        for (int node = 0; node < nodes; node++) {
            product[node] = mean(node, product);
        }
        for (int node = 0; node < nodes; node++) {
            product[node] = vector[node] - product[node];
        }
    }

    private double mean(int node, double[] vector) {
        double sum = 0;
        for (int entry = first[node], end = first[node + 1]; entry != end; entry++) {
            sum += chance[entry] * vector[target[entry]];
        }
        return sum;
    }
}
