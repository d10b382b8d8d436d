package pass.counter;

import java.util.List;
import pass.model.Interval;

/** A state of an accelerated game, or a column of the equations that lead to one. */
sealed interface Place {
    /** A state of the abstraction, with all that it leaves open. */
    record Plain(int state) implements Place {}

    /** A phase of a segment, with the counter's value. */
    record Level(Segment segment, int phase, long level) implements Place {
        Level shifted(long distance) {
            return new Level(segment, phase, level + distance);
        }
    }

    /** A phase with any of several levels. */
    record Levels(Segment segment, int phase, Interval levels) implements Place {}

    /** Player 2 picks one. */
    record AnyOf(List<Place> options) implements Place {}

    enum Fixture implements Place {
        GOAL,
        MISS,
        /** The run goes on for ever without either. */
        TRAP,
        UNKNOWN
    }

    /** Columns that hold no probability: the expected reward, and what it gains for each level further up. */
    enum Gain implements Place {
        REWARD,
        SLOPE
    }

    static Place anyOf(List<Place> options) {
        List<Place> distinct = options.stream().distinct().toList();
        return distinct.isEmpty() ? Fixture.UNKNOWN : distinct.size() == 1 ? distinct.get(0) : new AnyOf(distinct);
    }
}
