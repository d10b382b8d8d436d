package pass.simulate;

import org.jspecify.annotations.Nullable;
import pass.model.Tolerance;

/**
 * How runs are sampled.
 *
 * @param confidence the least probability that an interval holds the true value, or that a verdict is not wrong
 * @param runs absent for as many as the tolerance takes
 * @param steps after so many, a run is cut off; absent for {@link #USUAL_STEPS} where the property has no bound
 */
public record SimulationOptions(
        double confidence,
        long seed,
        @Nullable Long runs,
        @Nullable Long steps) {
    public static final SimulationOptions DEFAULT = new SimulationOptions(0.99, 0, null, null);
    public static final Tolerance USUAL_TOLERANCE = new Tolerance(0.01, 0);
    public static final long USUAL_STEPS = 100_000;
}
