package pass.longrun;

import pass.game.Blocks;
import pass.model.Budget;

/** Guesses a solution by van der Vorst's BiCGStab. Sums go by blocks, so threads do not change them. */
final class Krylov {
    /** It stops after so many iterations without progress, or as many as it took to get there. */
    private static final int PATIENCE = 150;

    private final Equations equations;
    private final Blocks blocks;
    private final double[] residual;
    private final float[] shadow;
    private final double[] solution;
    private final double[] direction;
    private final double[] moved;
    private final double[] smoothed;
    private final double[] sums;
    private double goal;

    /** Takes over the right-hand side. */
    Krylov(Equations equations, double[] rightSide) {
        this.equations = equations;
        blocks = equations.blocks();
        residual = rightSide;
        shadow = new float[blocks.size()];
        int noise = 1;
        for (int node = 0; node < shadow.length; node++) {
            // The usual choice, the first residual, is often nearly orthogonal to the later ones.
            noise = noise * 1664525 + 1013904223;
            shadow[node] = (noise >>> 8) * 0x1p-24f;
        }
        solution = new double[blocks.size()];
        direction = new double[blocks.size()];
        moved = new double[blocks.size()];
        smoothed = new double[blocks.size()];
        sums = new double[2 * blocks.count()];
    }

    /** Iterates until the residual has shrunk by the given factor, stops shrinking, or the budget is spent. */
    double[] solve(double reduction, Budget budget) {
        blocks.forEach((block, first, end) -> finish(0, 0, block, first, end));
        double rho = total(0);
        double best = total(1);
        goal = best * reduction * reduction;
        System.arraycopy(residual, 0, direction, 0, residual.length);
        for (int iteration = 0, progress = 0; iteration < 2 * progress + PATIENCE && !budget.isSpent(); iteration++) {
            equations.multiply(direction, moved);
            blocks.forEach(this::project);
            double alpha = rho / total(0);
            if (!Double.isFinite(alpha)) {
                break;
            }
            blocks.forEach((block, first, end) -> advance(alpha, first, end));
            equations.multiply(residual, smoothed);
            blocks.forEach(this::fit);
            double omega = total(1) > 0 ? total(0) / total(1) : 0;
            blocks.forEach((block, first, end) -> finish(alpha, omega, block, first, end));
            double beta = total(0) / rho * (alpha / omega);
            rho = total(0);
            if (total(1) <= goal || !Double.isFinite(beta)) {
                break;
            } else if (total(1) < best / 4) {
                best = total(1);
                progress = iteration;
            }
            blocks.forEach((block, first, end) -> turn(beta, omega, first, end));
        }
        return solution;
    }

    boolean hasConverged() {
        return total(1) <= goal;
    }

    private double total(int which) {
        double total = 0;
        for (int block = 0; block < blocks.count(); block++) {
            total += sums[2 * block + which];
        }
        return total;
    }

    private void project(int block, int first, int end) {
        double sum = 0;
        for (int node = first; node < end; node++) {
            sum += shadow[node] * moved[node];
        }
        sums[2 * block] = sum;
    }

    private void advance(double alpha, int first, int end) {
        for (int node = first; node < end; node++) {
            residual[node] -= alpha * moved[node];
        }
    }

    private void fit(int block, int first, int end) {
        double along = 0;
        double square = 0;
        for (int node = first; node < end; node++) {
            along += smoothed[node] * residual[node];
            square += smoothed[node] * smoothed[node];
        }
        sums[2 * block] = along;
        sums[2 * block + 1] = square;
    }

    private void finish(double alpha, double omega, int block, int first, int end) {
        double along = 0;
        double square = 0;
        for (int node = first; node < end; node++) {
            solution[node] += alpha * direction[node] + omega * residual[node];
            double left = residual[node] - omega * smoothed[node];
            residual[node] = left;
            along += shadow[node] * left;
            square += left * left;
        }
        sums[2 * block] = along;
        sums[2 * block + 1] = square;
    }

    private void turn(double beta, double omega, int first, int end) {
        for (int node = first; node < end; node++) {
            direction[node] = residual[node] + beta * (direction[node] - omega * moved[node]);
        }
    }
}
