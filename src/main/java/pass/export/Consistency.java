package pass.export;

import org.jspecify.annotations.Nullable;
import pass.game.Edge;
import pass.game.SparseGame;
import pass.game.StateKind;
import pass.model.Bounds;
import pass.refine.Estimate;
import pass.solve.Solution;

/** What must hold in the rounds of one query. A breach is a bug in pass, and an {@link IllegalStateException}. */
final class Consistency {
    private @Nullable Estimate proved;

    /** Every round's interval holds the true value, so they all overlap. */
    void checkOverlap(Estimate estimate) {
        Estimate common = proved == null ? estimate : proved.intersect(estimate);
        if (!isInterval(common.least()) || !isInterval(common.greatest())) {
            throw breach("the round proves " + estimate + ", but the earlier ones " + proved);
        } else if (estimate.verdict() != null && !estimate.verdict().equals(common.verdict())) {
            throw breach("the verdict has changed to " + estimate.verdict());
        }
        proved = common;
    }

    static void checkOrder(int states, Solution solution) {
        for (int state = 0; state < states; state++) {
            Bounds lower = solution.lowerGame().bounds(state);
            Bounds upper = solution.upperGame().bounds(state);
            if (!isInterval(lower) || !isInterval(upper) || !isInterval(solution.bounds(state))) {
                throw breach("state " + state + " has " + lower + " in the lower game and " + upper + " in the upper");
            }
        }
    }

    /** Inner states have rows, and each is a distribution over the game's states. */
    static void checkRows(SparseGame game) {
        double[] lowers = game.weights().lowers();
        double[] uppers = game.weights().uppers();
        for (int state = 0; state < game.states(); state++) {
            long end = game.endEdge(state);
            boolean hasMoves = game.firstEdge(state) < end && Edge.endsMove(game.edge(end - 1));
            if (hasMoves != (game.kind(state) == StateKind.INNER)) {
                throw breach("the moves of state " + state + " do not fit its kind, " + game.kind(state));
            }
            double least = 0;
            double most = 0;
            for (long index = game.firstEdge(state); index < end; index++) {
                long edge = game.edge(index);
                if (Edge.target(edge) != Edge.REWARD) {
                    if (Edge.target(edge) >= game.states() || uppers[Edge.weight(edge)] <= 0) {
                        throw breach("an edge of state " + state + " has no target or no probability");
                    }
                    least = Math.nextDown(least + lowers[Edge.weight(edge)]);
                    most = Math.nextUp(most + uppers[Edge.weight(edge)]);
                }
                if (Edge.endsRow(edge)) {
                    if (!(least <= 1 && 1 <= most)) {
                        throw breach("a row of state " + state + " sums to " + (least + most) / 2);
                    }
                    least = 0;
                    most = 0;
                }
            }
        }
    }

    private static boolean isInterval(Bounds bounds) {
        return bounds.lower() <= bounds.upper();
    }

    private static IllegalStateException breach(String what) {
        return new IllegalStateException("a consistency check failed: " + what);
    }
}
