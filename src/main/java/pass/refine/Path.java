package pass.refine;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A path through a round's game from an initial state. Paths share their beginnings.
 *
 * @param edge the edge of the previous state that leads to {@code state}
 * @param cost the negative logarithm of the path's probability
 */
record Path(@Nullable Path previous, long edge, int state, int length, double cost) implements Comparable<Path> {
    static Path at(int initialState) {
        return new Path(null, -1, initialState, 0, 0);
    }

    Path extended(Round round, long by) {
        return new Path(this, by, round.target(by), length + 1, cost - Math.log(round.weight(by)));
    }

    /** The path up to each of its states, shortest first. */
    List<Path> prefixes() {
        List<Path> prefixes = new ArrayList<>();
        for (Path prefix = this; prefix != null; prefix = prefix.previous) {
            prefixes.add(prefix);
        }
        Collections.reverse(prefixes);
        return prefixes;
    }

    /** Likelier paths come first, and shorter ones among equals. */
    @Override
    public int compareTo(Path other) {
        return cost != other.cost ? Double.compare(cost, other.cost) : Integer.compare(length, other.length);
    }
}
