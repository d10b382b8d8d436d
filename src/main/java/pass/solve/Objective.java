package pass.solve;

import pass.game.Edge;
import pass.game.SparseGame;
import pass.game.StateKind;
import pass.model.Bounds;
import pass.model.Direction;
import pass.model.Payoff;

/** The lower or the upper game: what its players want, and what its weights and final states are worth. */
final class Objective {
    final SparseGame game;
    final Payoff payoff;
    final Direction player1;
    final Direction player2;
    /** Encloses each weight. A range is narrowed to the end that player 2 picks. */
    final double[] lowers;

    final double[] uppers;
    /** The greatest relative width of a weight that does not underflow. */
    final double weightError;

    final boolean hasRange;
    /** Whether values can be negative. */
    final boolean signed;
    /** The worth of a run that never ends. */
    final double forever;

    final double least;
    final double most;

    Objective(SparseGame game, Payoff payoff, Direction player1, Direction player2, boolean negativeUnknowns) {
        this.game = game;
        this.payoff = payoff;
        this.player1 = player1;
        this.player2 = player2;
        lowers = game.weights().lowers();
        uppers = game.weights().uppers();
        boolean[] ranges = new boolean[lowers.length];
        boolean[] negatives = new boolean[lowers.length];
        double error = 0;
        for (int weight = 0; weight < lowers.length; weight++) {
            negatives[weight] = lowers[weight] < 0;
            ranges[weight] = game.weights().isRange(weight);
            if (ranges[weight]) {
                double end = player2 == Direction.MIN ? lowers[weight] : uppers[weight];
                lowers[weight] = end;
                uppers[weight] = end;
            } else if (lowers[weight] >= Double.MIN_NORMAL && lowers[weight] <= 1) {
                error = Math.max(error, (uppers[weight] - lowers[weight]) / lowers[weight]);
            }
        }
        weightError = error;
        boolean rewards = payoff == Payoff.REWARD;
        hasRange = rewards && usesAny(ranges);
        signed = rewards && ((negativeUnknowns && hasUnknownState()) || usesAny(negatives));
        least = signed ? Double.NEGATIVE_INFINITY : 0;
        most = rewards ? Double.POSITIVE_INFINITY : 1;
        forever = leaverMaximises() ? 0 : most;
    }

    /** Whether player 1 wants a high value in a state. */
    boolean maximises(int state) {
        return game.wish(state, player1) == Direction.MAX;
    }

    boolean leaverMaximises() {
        return payoff == Payoff.REACHABILITY;
    }

    Bounds widest() {
        return new Bounds(least, most);
    }

    /** Whether the lower and the upper game can differ. */
    boolean dependsOnPlayer2() {
        return game.hasRowChoice() || hasUnknownState() || hasRange;
    }

    /** The value of a state without edges. */
    double worth(StateKind kind) {
        return switch (kind) {
            case GOAL -> payoff == Payoff.REWARD ? 0 : 1;
            case MISS -> payoff == Payoff.REWARD ? most : 0;
            case FRONTIER, FAULT -> player2 == Direction.MIN ? least : most;
            case INNER -> forever;
        };
    }

    private boolean hasUnknownState() {
        return game.has(StateKind.FRONTIER) || game.has(StateKind.FAULT);
    }

    /** Games can share their table of weights, so a weight in it need not be in use. */
    private boolean usesAny(boolean[] weights) {
        boolean any = false;
        for (boolean marked : weights) {
            any |= marked;
        }
        for (long at = 0; any && at < game.edges(); at++) {
            if (weights[Edge.weight(game.edge(at))]) {
                return true;
            }
        }
        return false;
    }
}
