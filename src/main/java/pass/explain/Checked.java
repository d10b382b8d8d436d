package pass.explain;

import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import pass.check.Answer;
import pass.check.Settings;
import pass.explore.InitialStates;
import pass.model.Bounds;
import pass.model.Budget;
import pass.model.Direction;
import pass.model.Program;
import pass.refine.Estimate;

/** An answer, which is a value or a verdict if it is to be explained, with the program and settings that gave it and the seconds that it took. */
public record Checked(Program program, Settings settings, Answer answer, double seconds) {
    /** The last round may take as long as all before it, and more work follows. */
    private static final double SHARE_OF_TIME = 0.25;

    private static final Bounds ANY = new Bounds(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);

    /** Those of the value, or of the value that was compared with a threshold. */
    Bounds bounds() {
        if (answer instanceof Answer.Value value) {
            return value.bounds();
        }
        return answer instanceof Answer.Verdict verdict && verdict.bounds() != null ? verdict.bounds() : ANY;
    }

    @Nullable
    Boolean verdict() {
        return answer instanceof Answer.Verdict verdict ? verdict.holds() : null;
    }

    boolean isRange() {
        return answer instanceof Answer.Value value && value.isRange();
    }

    Answer.Effort effort() {
        return answer instanceof Answer.Value value ? value.effort() : ((Answer.Verdict) answer).effort();
    }

    /** Whether the value is proved to be infinite, of either sign. */
    public boolean isUnbounded() {
        return isInfinite() || bounds().upper() == Double.NEGATIVE_INFINITY;
    }

    /** Whether the value, or the upper end of its range, is proved to be infinite. */
    boolean isInfinite() {
        boolean isSettledRange = answer instanceof Answer.Value value && value.isRange() && value.shortfall() == null;
        return (isSettledRange ? bounds().upper() : bounds().lower()) == Double.POSITIVE_INFINITY;
    }

    /** What the answer says of the least and the greatest initial value. Of a range, only the outer ends are told. */
    Estimate estimate() {
        Bounds bounds = bounds();
        if (!(answer instanceof Answer.Value value && value.isRange() && value.shortfall() == null)) {
            return new Estimate(bounds, bounds, verdict());
        }
        return new Estimate(near(bounds.lower(), Direction.MAX), near(bounds.upper(), Direction.MIN), null);
    }

    boolean hasSeveralStarts() {
        return InitialStates.enumerate(program.variables(), program.init().expr(), 1, Budget.unlimited())
                .isEmpty();
    }

    /** A budget that ends after so many times the check's time, which counts as half a second at least. */
    Budget patience(double factor, Budget budget) {
        return budget.share(SHARE_OF_TIME).within(factor * Math.max(0.5, seconds));
    }

    /** Where an end of a range that has converged can lie. */
    private Bounds near(double outer, Direction inwards) {
        double width = Double.isInfinite(outer)
                ? 0
                : Math.max(settings.tolerance().absolute(), settings.tolerance().relative() * Math.abs(outer));
        return inwards == Direction.MAX ? new Bounds(outer, outer + width) : new Bounds(outer - width, outer);
    }

    /**
     * Builds a game with the engine that gave the answer. The methods for counters answer where no game of the
     * program's own steps would, so it takes no further round after {@code patience} times the check's time.
     */
    void build(SolvedGame solved, Predicate<Estimate> isEnough, double patience, Budget budget) {
        Budget rounds = patience(patience, budget);
        solved.build(effort(), settings.refinement(), estimate -> isEnough.test(estimate) || rounds.isSpent(), budget);
    }
}
