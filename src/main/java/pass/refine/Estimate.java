package pass.refine;

import org.jspecify.annotations.Nullable;
import pass.model.Bounds;
import pass.model.Direction;

/** What is proved of the least and the greatest value of an initial state, and of a {@link Demand}'s threshold. */
public record Estimate(
        Bounds least, Bounds greatest, @Nullable Boolean verdict) {
    public Bounds end(Direction end) {
        return end == Direction.MIN ? least : greatest;
    }

    /** What two estimates prove together. */
    public Estimate intersect(Estimate other) {
        return new Estimate(
                least.intersect(other.least),
                greatest.intersect(other.greatest),
                verdict != null ? verdict : other.verdict);
    }
}
