package pass.refine;

import java.util.List;

/** Finds predicates that may narrow a round's bounds. Which ones it finds never bears on soundness. */
interface Refiner {
    /** None of them is in the round's precision; there may be none. */
    List<Finding> refine(Round round);
}
