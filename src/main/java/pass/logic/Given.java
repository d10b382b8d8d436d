package pass.logic;

import java.util.BitSet;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import pass.explore.StateNumbers;
import pass.model.Budget;
import pass.model.Rational;
import pass.model.Tolerance;
import pass.solve.Values;

/** Values that are known from the start. */
final class Given implements Measurement {
    private final Values values;
    private final IntFunction<@Nullable Rational> exact;

    private Given(Values values, IntFunction<@Nullable Rational> exact) {
        this.values = values;
        this.exact = exact;
    }

    /** 1 in the set, and 0 elsewhere. */
    static Given indicator(int states, BitSet set) {
        Values values = new Values(states, Term.FALSE);
        for (int state = set.nextSetBit(0); state >= 0; state = set.nextSetBit(state + 1)) {
            values.set(state, 1, 1);
        }
        return new Given(values, state -> set.get(state) ? Rational.ONE : Rational.ZERO);
    }

    static Given numbers(int states, StateNumbers numbers) {
        Values values = new Values(states, Term.ANY_NUMBER);
        for (int state = 0; state < states; state++) {
            values.set(state, numbers.lower(state), numbers.upper(state));
        }
        // A value of null would stand for infinity, but only the step solver reads these, and then gives up.
        return new Given(
                values,
                state -> numbers.value(state).isExact() ? numbers.value(state).lower() : null);
    }

    @Override
    public Values enclose(Tolerance tolerance, Budget budget) {
        return values;
    }

    /** Of an indicator. */
    @Override
    public Values classify(Budget budget) {
        return values;
    }

    @Override
    public IntFunction<@Nullable Rational> exact(Budget budget) {
        return exact;
    }
}
