package pass.refine;

import java.util.List;

/** Watches a {@link Search} at work. */
public interface Observer {
    /** The current step has found so many states. */
    default void exploring(long states) {}

    /** A line for those who want to know how a bound was proved. */
    default void detail(String line) {}

    /** A round of abstraction is over. The findings go into the next; the last round has none. */
    default void observe(Round round, List<Finding> findings) {}
}
