package pass.logic;

import org.jspecify.annotations.Nullable;
import pass.model.Bounds;
import pass.model.Real;
import pass.model.Tolerance;

/**
 * A state formula's value, computed when it is first asked for and as precisely as it is asked for. Truth values are
 * {@link #FALSE}, {@link #TRUE} and {@link #UNKNOWN}. Methods throw {@link pass.model.InputException} for a fault.
 */
public interface Term {
    Bounds FALSE = Bounds.exactly(0);
    Bounds TRUE = Bounds.exactly(1);
    Bounds UNKNOWN = new Bounds(0, 1);
    Bounds ANY_NUMBER = new Bounds(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
    /** Asks for what is known already. */
    Tolerance SO_FAR = new Tolerance(Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY);

    /** Sound bounds. The operators inside aim at the tolerance; arithmetic on them may widen the result. */
    Bounds at(int state, Tolerance tolerance);

    /** The value in rational arithmetic, which can take long. Null if it is infinite or out of reach. */
    @Nullable
    Real exactlyAt(int state);
}
