package pass.counter;

import java.util.HashMap;
import java.util.Map;
import pass.model.Budget;
import pass.model.Interval;

/**
 * Crosses any number of levels of a segment without choices in one step. All blocks of one length are alike, and each is
 * two of half the length, so the work grows with the logarithm of the length. The counter may move either way.
 */
final class Blocks {
    private final Segment segment;
    private final Budget budget;
    /** By length in strides, for the levels from 0. */
    private final Map<Long, Absorption> blocks = new HashMap<>();

    Blocks(Segment segment, Budget budget) {
        this.segment = segment;
        this.budget = budget;
    }

    /** How a run leaves some levels of the interior, from one of them. */
    Row leaving(Interval levels, Place.Level start) {
        long first = levels.low() + Math.floorMod(start.level() - levels.low(), segment.stride());
        return leaving(first, (levels.high() - first) / segment.stride() + 1, start);
    }

    private Row leaving(long first, long length, Place.Level start) {
        Absorption block = blocks.computeIfAbsent(
                length,
                key -> new Absorption(
                        place -> place.level() >= 0 && place.level() < length * segment.stride(),
                        place -> step(length, place),
                        budget));
        return block.from(start.shifted(-first)).shifted(first);
    }

    private Row step(long length, Place.Level from) {
        if (length == 1) {
            return Row.of(segment, segment.moves(from.phase()).get(0));
        }
        long half = length / 2;
        long middle = half * segment.stride();
        return from.level() < middle ? leaving(0, half, from) : leaving(middle, length - half, from);
    }
}
