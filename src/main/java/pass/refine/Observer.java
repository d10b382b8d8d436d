package pass.refine;

import java.util.List;
import pass.abstraction.Precision;

/** Watches a {@link Search} at work. */
public interface Observer {
    /** Abstraction starts, and takes the precision that this returns in place of its own first one. */
    default Precision start(Task task, Precision first) {
        return first;
    }

    /** The current step has found so many states. */
    default void exploring(long states) {}

    /** A line for those who want to know how a bound was proved. */
    default void detail(String line) {}

    /** A round of abstraction is over. The findings go into the next; the last round has none. */
    default void observe(Round round, List<Finding> findings) {}
}
