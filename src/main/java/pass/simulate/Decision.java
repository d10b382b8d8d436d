package pass.simulate;

import org.jspecify.annotations.Nullable;
import pass.model.Bounds;

/**
 * The outcome of a hypothesis test.
 *
 * @param pValue at least the probability of such strong evidence for the verdict if it is wrong; of an unknown verdict,
 *     that of the side to which the runs lean
 * @param indifference the values for which a sequential test may end without a verdict
 */
public record Decision(
        Truth verdict, double pValue, @Nullable Bounds indifference) {}
