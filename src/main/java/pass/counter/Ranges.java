package pass.counter;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import pass.counter.Place.Levels;
import pass.model.Bounds;
import pass.model.Budget;
import pass.model.Direction;
import pass.solve.Solution;

/**
 * Bounds on the values at ranges of levels in one-way segments. They start as the abstraction's. Bounds on a segment's
 * exits then give better ones by a {@link Sweep}, and where resets lead back in, those give better bounds on the exits.
 */
final class Ranges {
    /** A bound must move by this share for another game to be worth building. */
    private static final double NOTABLE = 1e-9;

    private final Solution coarse;
    private final Direction direction;
    private final Budget budget;
    private final Consumer<String> log;
    private final Map<Levels, Bounds> known = new HashMap<>();
    private final Set<Segment> swept = new HashSet<>();
    private final Set<Segment> outOfReach = new HashSet<>();

    Ranges(Solution coarse, Direction direction, Budget budget, Consumer<String> log) {
        this.coarse = coarse;
        this.direction = direction;
        this.budget = budget;
        this.log = log;
    }

    Bounds bounds(Levels levels) {
        return known.getOrDefault(levels, coarse.bounds(levels.phase()));
    }

    boolean isOutOfReach(Segment segment) {
        return outOfReach.contains(segment);
    }

    /** The places whose bounds {@link #improve} needs. */
    List<Place> exits(Segment segment, Set<Levels> requests) {
        try {
            return isOutOfReach(segment) ? List.of() : new Sweep(segment, requests).exits();
        } catch (OutOfReach e) {
            outOfReach.add(segment);
            return List.of();
        }
    }

    /** Tells whether any range has shrunk notably. Values are monotone in those of the exits. */
    boolean improve(Segment segment, Set<Levels> requests, Function<Place, Bounds> exits) {
        if (isOutOfReach(segment)) {
            return false;
        }
        Map<Levels, Fixed> lower;
        Map<Levels, Fixed> upper;
        try {
            Sweep sweep = new Sweep(segment, requests);
            lower = sweep.run(exit -> exits.apply(exit).lower(), direction, budget);
            upper = sweep.run(exit -> exits.apply(exit).upper(), direction, budget);
        } catch (OutOfReach e) {
            return outOfReach.add(segment);
        }
        if (swept.add(segment)) {
            log.accept("acceleration by policies over stretches for " + segment);
        }
        boolean improves = false;
        for (Levels request : requests) {
            Bounds before = bounds(request);
            Bounds after = before.intersect(Objects.requireNonNull(lower.get(request))
                    .hull(Objects.requireNonNull(upper.get(request)))
                    .toBounds());
            known.put(request, after);
            improves |=
                    after.upper() < before.upper() * (1 - NOTABLE) || after.lower() * (1 - NOTABLE) > before.lower();
        }
        return improves;
    }
}
