package pass.check;

import org.jspecify.annotations.Nullable;
import pass.model.Bounds;

/**
 * What the engines made of one query.
 *
 * @param shortfall why the demand was not met, if it was not
 */
record Outcome(
        Bounds bounds, @Nullable Boolean verdict, @Nullable String shortfall, Answer.Effort effort, long deadlocks) {}
