package pass.counter;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import pass.counter.Place.Gain;
import pass.model.Real;

/** Where a run goes, each place with its positive probability, and what it gains on the way. */
final class Row {
    private final Map<Place, Fixed> entries = new LinkedHashMap<>();

    /** One move from level 0 of a segment's interior. */
    static Row of(Segment segment, Segment.Move move) {
        Row row = new Row();
        for (Segment.Branch branch : move.branches()) {
            // An exit is wrapped: where it leads to a level, that level does not move with the row.
            Place target = branch.leaves()
                    ? new Place.AnyOf(List.of(branch.target().apply(segment.typicalLevel())))
                    : new Place.Level(segment, branch.phase(), branch.shift());
            row.add(target, Fixed.of(branch.probability()));
        }
        row.add(Gain.REWARD, Fixed.of(move.reward()));
        row.add(Gain.SLOPE, Fixed.of(Real.of(move.slope())));
        return row;
    }

    Map<Place, Fixed> entries() {
        return entries;
    }

    Set<Place> places() {
        return entries.keySet();
    }

    void add(Place place, Fixed amount) {
        if (!amount.isZero()) {
            entries.merge(place, amount, Fixed::add);
        }
    }

    /** Goes on from one of its places by another row. */
    void substitute(Place place, Row onwards) {
        Fixed share = entries.remove(place);
        if (share != null) {
            onwards.entries.forEach((target, amount) -> add(target, share.multiply(amount)));
        }
    }

    /** Repeats this row until it leaves {@code self}. Never subtracts: the chance of leaving is summed. */
    void closeLoop(Place self) {
        if (entries.remove(self) == null) {
            return;
        }
        Fixed leaving = Fixed.ZERO;
        for (Map.Entry<Place, Fixed> entry : entries.entrySet()) {
            leaving = entry.getKey() instanceof Gain ? leaving : leaving.add(entry.getValue());
        }
        if (leaving.isZero()) {
            entries.clear();
            add(Place.Fixture.TRAP, Fixed.ONE);
        } else if (leaving.lower().signum() > 0) {
            Fixed repeats = leaving.reciprocal();
            entries.replaceAll((place, amount) -> amount.multiply(repeats));
        } else {
            throw new OutOfReach();
        }
    }

    /** The same row, that many levels further up. */
    Row shifted(long distance) {
        Row row = new Row();
        entries.forEach((place, amount) ->
                row.add(place instanceof Place.Level level ? level.shifted(distance) : place, amount));
        row.add(Gain.REWARD, entries.getOrDefault(Gain.SLOPE, Fixed.ZERO).multiply(Fixed.of(distance)));
        return row;
    }
}
