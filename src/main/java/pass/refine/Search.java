package pass.refine;

import java.util.List;
import org.jspecify.annotations.Nullable;
import pass.abstraction.Predicate;

/** An engine at work on one {@link Task}. It goes a step at a time, so that several can take turns. */
public interface Search extends AutoCloseable {
    /**
     * What a step came to.
     *
     * @param suspectsFault whether the model may be faulty, in which case no estimate settles the task
     * @param deadEnd why no further step can do better, if none can
     * @param added the predicates that this step began with, and the last one lacked
     */
    record Progress(
            Estimate estimate,
            boolean suspectsFault,
            @Nullable String deadEnd,
            long states,
            long deadlocks,
            int predicates,
            List<Predicate> added,
            Timing timing) {
        /** Before the first step. */
        public static Progress none(Task task) {
            return new Progress(task.trivialEstimate(), false, null, 0, 0, 0, List.of(), new Timing(0, 0, 0, 0));
        }
    }

    /** Seconds by phase, and the sweeps of value iteration, summed over the components. */
    record Timing(double refine, double build, double solve, long sweeps) {}

    /** Throws {@link pass.model.InputException} for a faulty model, and {@link pass.model.GaveUpException}. */
    Progress step();

    @Override
    void close();
}
