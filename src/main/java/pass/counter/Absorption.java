package pass.counter;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import pass.model.Budget;

/** Where runs leave a set of places, and what they gain inside it. Found by elimination, for each place when needed. */
final class Absorption {
    private static final int MAX_PLACES = 1 << 14;

    private final Predicate<Place.Level> isInside;
    private final Function<Place.Level, Row> step;
    private final Budget budget;
    private final Map<Place, Row> solved = new HashMap<>();

    /** {@code step} makes a new row for a place inside. */
    Absorption(Predicate<Place.Level> isInside, Function<Place.Level, Row> step, Budget budget) {
        this.isInside = isInside;
        this.step = step;
        this.budget = budget;
    }

    /** A row that leads outside. It is shared: copy it before changing it. */
    Row from(Place.Level start) {
        if (!solved.containsKey(start)) {
            solve(start);
        }
        return Objects.requireNonNull(solved.get(start));
    }

    private void solve(Place.Level start) {
        List<Place.Level> places = new ArrayList<>(List.of(start));
        Map<Place, Row> rows = new HashMap<>();
        Map<Place, Set<Place>> sources = new HashMap<>(Map.of(start, new LinkedHashSet<>()));
        for (int i = 0; i < places.size(); i++) {
            Place.Level place = places.get(i);
            Row row = step.apply(place);
            substituteSolved(row);
            rows.put(place, row);
            for (Place target : row.places()) {
                if (target instanceof Place.Level level && isInside.test(level)) {
                    if (sources.putIfAbsent(level, new LinkedHashSet<>()) == null) {
                        places.add(level);
                    }
                    Objects.requireNonNull(sources.get(level)).add(place);
                }
            }
            if (places.size() > MAX_PLACES) {
                throw new OutOfReach();
            }
        }
        // From the far end, so that a row mentions only places that are nearer to the start.
        for (int i = places.size() - 1; i >= 0; i--) {
            budget.check();
            eliminate(places.get(i), rows, sources);
        }
        for (Place place : places) {
            Row row = Objects.requireNonNull(rows.get(place));
            substituteSolved(row);
            solved.put(place, row);
        }
    }

    private static void eliminate(Place place, Map<Place, Row> rows, Map<Place, Set<Place>> sources) {
        Row row = Objects.requireNonNull(rows.get(place));
        row.closeLoop(place);
        for (Place source : Objects.requireNonNull(sources.remove(place))) {
            if (sources.containsKey(source)) {
                Objects.requireNonNull(rows.get(source)).substitute(place, row);
                row.places().stream().map(sources::get).filter(Objects::nonNull).forEach(users -> users.add(source));
            }
        }
    }

    private void substituteSolved(Row row) {
        for (Place place : List.copyOf(row.places())) {
            Row onwards = solved.get(place);
            if (onwards != null) {
                row.substitute(place, onwards);
            }
        }
    }
}
