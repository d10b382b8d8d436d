package pass.explain;

import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;
import pass.model.Bounds;
import pass.model.Rational;
import pass.model.Valuation;

/** Why an answer is what it is. */
public sealed interface Explanation {
    /** What becomes of a run. */
    enum Fate {
        REACHES,
        MISSES,
        /** Of a path formula that has no plain target. */
        SATISFIES,
        VIOLATES
    }

    /** Who picks the moves. */
    enum Scheduler {
        NONE,
        MINIMISING,
        MAXIMISING,
        BOTH_SIDES,
        /** The best that was found, which is not proved to be the best. */
        SOME
    }

    /**
     * The likeliest runs with one fate, from one initial state under one scheduler. None is the beginning of another.
     *
     * @param isCut whether a run is shown only up to the state in which its fate has become certain
     * @param isOneOfSeveral whether there are other initial states
     * @param mass the probability of the listed runs, rounded down
     * @param total the probability of the fate
     * @param isComplete whether no other finite run has that fate
     * @param evidence present if they speak against a threshold
     */
    record Likeliest(
            Fate fate,
            boolean isCut,
            Scheduler scheduler,
            Valuation start,
            boolean isOneOfSeveral,
            List<Run> runs,
            BigDecimal mass,
            Bounds total,
            boolean isComplete,
            @Nullable Evidence evidence)
            implements Explanation {}

    /**
     * How far the likeliest runs go to refute a threshold. More of them may be counted than are listed.
     *
     * @param allowed the threshold fails if the fate is likelier than this, or unless {@code mayEqual}, as likely
     * @param mass the probability of the counted runs, rounded down
     */
    record Evidence(Rational allowed, boolean mayEqual, int counted, BigDecimal mass, boolean suffices) {}

    /**
     * A shortest run to a state.
     *
     * @param destination in words, such as "a deadlock"
     * @param isOverall whether no other initial state has a shorter one
     */
    record Shortest(String destination, Run run, boolean isOverall) implements Explanation {}

    /** The first of the states that break a property, and how many do. */
    record Breakers(List<String> states, long count) implements Explanation {}

    /** A sentence, where there is nothing to list. */
    record Remark(String text) implements Explanation {}
}
