package pass.refine;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import pass.abstraction.Predicate;
import pass.explore.StateSpace;
import pass.game.Edge;
import pass.game.Rows;
import pass.solve.Values;

/**
 * A state in which the abstraction's choice matters: between two rows of a move, or, if they are the same row, within
 * the range of its reward.
 *
 * @param importance the logarithm of what the choice is worth times the probability of the path to it
 */
record Pivot(Path path, long row, long otherRow, double importance) {
    /** Branches that make less than this share of the largest difference between the rows are left alone. */
    private static final double MINOR = 0.1;

    Finding.Reason reason() {
        return row == otherRow ? Finding.Reason.REWARD : Finding.Reason.PIVOT;
    }

    /** Weakest preconditions that split the state. */
    List<Predicate> splitting(Round round) {
        StateSpace space = round.space();
        long[] state = space.state(path.state());
        long end = Rows.end(round.game(), row);
        if (row == otherRow) {
            Set<String> actions = new HashSet<>();
            for (long edge = row; edge < end; edge++) {
                if (round.target(edge) != Edge.REWARD) {
                    actions.add(round.step(path.state(), edge).action());
                }
            }
            return round.abstraction().narrowingRewards(state, actions);
        }
        double largest = 0;
        for (long edge = row; edge < end; edge++) {
            largest = Math.max(largest, difference(round, edge, edge - row + otherRow));
        }
        List<Predicate> predicates = new ArrayList<>();
        for (long edge = row, other = otherRow; edge < end; edge++, other++) {
            if (round.target(edge) != round.target(other) && difference(round, edge, other) >= MINOR * largest) {
                predicates.addAll(round.abstraction()
                        .separating(
                                state,
                                round.step(path.state(), edge),
                                space.state(round.target(edge)),
                                space.state(round.target(other))));
            }
        }
        return predicates;
    }

    /** How much it matters, in either game, to which of two edges' targets a branch leads. */
    static double difference(Round round, long edge, long other) {
        int a = round.target(edge);
        int b = round.target(other);
        return a == b
                ? 0
                : round.weight(edge)
                        * Math.max(
                                distance(round.solution().lowerGame(), a, b),
                                distance(round.solution().upperGame(), a, b));
    }

    /** At least how far apart two states' values are. */
    private static double distance(Values values, int a, int b) {
        return Math.max(excess(values.lower(a), values.upper(b)), excess(values.lower(b), values.upper(a)));
    }

    /** By how much one value is above another; finite, so that it can be weighted. */
    static double excess(double value, double other) {
        return value > other ? Math.min(value - other, 1e100) : 0;
    }
}
