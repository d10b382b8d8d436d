package pass.solve;

import java.util.Arrays;
import pass.model.Payoff;

/** Finds on the graph the nodes of an arena whose value is exactly 0, exactly 1 or infinite. */
final class Extremes {
    /** By node; NaN where the value is not extreme. */
    final double[] values;
    /** The rows of infinite worth, of either sign. A player whose node is not extreme has no use for them. */
    final boolean[] infinite;

    private final Arena arena;
    private final Attractors graph;

    Extremes(Attractors graph, Objective objective) {
        this.graph = graph;
        this.arena = graph.arena;
        values = new double[arena.nodes];
        Arrays.fill(values, Double.NaN);
        infinite = new boolean[arena.rows];
        boolean[] none = new boolean[arena.rows];
        boolean leaver = objective.leaverMaximises();
        if (objective.payoff == Payoff.REWARD) {
            for (int row = 0; row < arena.rows; row++) {
                infinite[row] = arena.earnsLower[row] == Double.POSITIVE_INFINITY;
            }
            decide(graph.spoiled(leaver, infinite, none), true, objective.forever);
        } else {
            decide(graph.possibly(leaver, rowsOtherThan(objective.forever), none), false, objective.forever);
        }
        if (objective.signed) {
            findUnboundedBelow();
        } else {
            double best = leaver ? 1 : 0;
            boolean[] worse = rowsOtherThan(best);
            if (hasExitOutside(worse)) {
                decide(graph.spoiled(leaver, worse, none), false, best);
            }
        }
    }

    /** The rows that can pay something other than the value, which is 0 or 1. */
    private boolean[] rowsOtherThan(double value) {
        return value == 0 ? graph.earningRows() : Arrays.copyOf(arena.losesSome, arena.rows);
    }

    private boolean hasExitOutside(boolean[] rows) {
        for (int row = 0; row < arena.rows; row++) {
            if (!rows[row] && arena.exit[row] > 0) {
                return true;
            }
        }
        return false;
    }

    private void findUnboundedBelow() {
        boolean[] unbounded = new boolean[arena.rows];
        for (int row = 0; row < arena.rows; row++) {
            unbounded[row] = arena.earnsUpper[row] == Double.NEGATIVE_INFINITY;
        }
        decide(graph.possibly(false, unbounded, infinite), true, Double.NEGATIVE_INFINITY);
        for (int row = 0; row < arena.rows; row++) {
            infinite[row] |= unbounded[row];
        }
    }

    private void decide(int[] choice, boolean attracted, double value) {
        for (int node = 0; node < arena.nodes; node++) {
            if ((choice[node] != Attractors.NONE) == attracted && Double.isNaN(values[node])) {
                values[node] = value;
            }
        }
    }
}
