package pass.refine;

import java.util.List;
import pass.model.InputException;
import pass.model.Step;
import pass.model.Valuation;

/** Tells the user of a fault, in the terms of the model as it was written. */
@FunctionalInterface
public interface Faults {
    /** The run from {@code initial} by these steps ends in a fault. */
    InputException report(Valuation initial, List<Step> steps);
}
