package pass.logic;

import org.jspecify.annotations.Nullable;
import pass.model.Budget;
import pass.model.Tolerance;
import pass.solve.Solution;
import pass.solve.Values;

/** An operator with an operand that is undecided in some states: its worst case and its best. */
record Between(Measurement least, Measurement most) implements Measurement {
    @Override
    public Values enclose(Tolerance tolerance, Budget budget) {
        Tolerance half = tolerance.scaled(0.5);
        return new Solution(least.enclose(half, budget.part(0.5)), most.enclose(half, budget), 0).values();
    }

    @Override
    public @Nullable Values classify(Budget budget) {
        Values lower = least.classify(budget.part(0.5));
        Values upper = most.classify(budget);
        return lower == null || upper == null ? null : new Solution(lower, upper, 0).values();
    }
}
