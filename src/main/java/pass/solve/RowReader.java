package pass.solve;

import org.jspecify.annotations.Nullable;
import pass.game.Components;
import pass.game.Edge;
import pass.game.SparseGame;
import pass.model.Payoff;

/**
 * Reads a row of the game, and encloses what it earns from its rewards and its exits, the edges to solved states.
 * Self-loops are taken in closed form: the row is divided by the probability of its other edges, which is summed, and
 * never formed as 1 - p.
 */
final class RowReader {
    private static final double INFINITY = Double.POSITIVE_INFINITY;

    private final Objective objective;
    private final SparseGame game;
    private final Values values;
    private final boolean countsRewards;

    /** What the row earns. Exactly 0 and infinite are points, and so is exactly 1 in a row of exits alone. */
    double lower;

    double upper;
    /** The probability of the exits, before the division by {@link #divisor}. */
    double exit;

    double divisor;
    /** The least and the greatest of the rewards and of the exits' bounds. */
    double least;

    double most;
    boolean underflows;
    boolean isNegativeLoop;
    boolean endsMove;

    RowReader(Objective objective, Values values) {
        this.objective = objective;
        this.game = objective.game;
        this.values = values;
        countsRewards = objective.payoff == Payoff.REWARD;
    }

    /**
     * Returns where the next row starts. With an arena, edges to states that have a node there become its entries;
     * without, all other states must be solved.
     */
    long read(int state, long start, int[] nodeOf, @Nullable Arena arena) {
        double[] lowers = objective.lowers;
        double[] uppers = objective.uppers;
        double low = 0;
        double high = 0;
        double lowSize = 0;
        double highSize = 0;
        double exits = 0;
        double inside = 0;
        double min = INFINITY;
        double max = -INFINITY;
        boolean loops = false;
        boolean rewarded = false;
        boolean tiny = false;
        int infinities = 0;
        long at = start;
        long edge;
        do {
            edge = game.edge(at++);
            int target = Edge.target(edge);
            double down = lowers[Edge.weight(edge)];
            double up = uppers[Edge.weight(edge)];
            double from;
            double to;
            if (target == Edge.REWARD) {
                if (!countsRewards || (down == 0 && up == 0)) {
                    continue;
                }
                rewarded = true;
                from = down;
                to = up;
                down = 1;
                up = 1;
            } else if (target == state) {
                loops = true;
                continue;
            } else {
                tiny |= down < Double.MIN_NORMAL;
                if (arena != null && nodeOf[target] != Components.DONE) {
                    arena.addEntry(nodeOf[target], up);
                    inside += up;
                    continue;
                }
                exits += up;
                from = values.lower(target);
                to = values.upper(target);
            }
            infinities |= (from == INFINITY ? 1 : 0) | (to == -INFINITY ? 2 : 0);
            double lowTerm = from * (from < 0 ? up : down);
            double highTerm = to * (to < 0 ? down : up);
            low += lowTerm;
            high += highTerm;
            lowSize += Math.abs(lowTerm);
            highSize += Math.abs(highTerm);
            min = from < min ? from : min;
            max = to > max ? to : max;
        } while (!Edge.endsRow(edge));
        endsMove = Edge.endsMove(edge);
        exit = exits;
        least = min;
        most = max;
        underflows = tiny;
        divisor = 1;
        isNegativeLoop = false;
        double error = Rounding.ofSum(at - start);
        lower = Rounding.below(low, lowSize * error);
        upper = Rounding.above(high, highSize * error);
        if (exits + inside == 0) {
            isNegativeLoop = min < 0;
            exit = 1;
            settle(objective.forever);
        } else if (infinities != 0) {
            // Missing the goal outweighs any reward; an exit that was not bounded above may hide a miss.
            settle((infinities & 1) != 0 ? INFINITY : -INFINITY);
            upper = max == INFINITY ? INFINITY : upper;
        } else {
            if (loops) {
                divide(exits + inside, error);
            }
            clamp(!rewarded && inside == 0);
        }
        return at;
    }

    private void settle(double value) {
        lower = value;
        upper = value;
        least = value;
        most = value;
    }

    private void divide(double mass, double error) {
        divisor = mass;
        double underflow = underflows ? error / Rounding.ULP * 2 * Double.MIN_NORMAL : 0;
        double leastMass = Rounding.below(mass, mass * (error + objective.weightError) + underflow);
        double mostMass = Rounding.above(mass, mass * error);
        lower = Rounding.quotientBelow(lower, leastMass, mostMass);
        upper = -Rounding.quotientBelow(-upper, leastMass, mostMass);
    }

    /** An average lies between its terms, and any sum keeps a sign that they share. */
    private void clamp(boolean isAverage) {
        double floor = isAverage ? least : least >= 0 ? 0 : -INFINITY;
        double ceiling = isAverage ? most : most <= 0 ? 0 : INFINITY;
        lower = lower > floor ? lower : floor;
        upper = upper < ceiling ? upper : ceiling;
    }
}
