package pass.simulate;

import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import pass.model.Op;

/** Kleene's three truth values, in ascending order. */
public enum Truth {
    FALSE,
    UNKNOWN,
    TRUE;

    public static Truth of(boolean holds) {
        return holds ? TRUE : FALSE;
    }

    public Truth not() {
        return this == UNKNOWN ? this : of(this == FALSE);
    }

    public Truth and(Truth other) {
        return ordinal() <= other.ordinal() ? this : other;
    }

    public Truth or(Truth other) {
        return ordinal() >= other.ordinal() ? this : other;
    }

    /** A logical operator on so many operands, which are asked for from the left and only while they matter. */
    static Truth apply(Op op, int count, IntFunction<Truth> operand) {
        Truth truth = operand.apply(0);
        if (op == Op.NOT) {
            return truth.not();
        } else if (op == Op.EQ) {
            Truth other = operand.apply(1);
            return truth.and(other).or(truth.or(other).not());
        } else if (op == Op.ITE) {
            Truth chosen = operand.apply(truth == FALSE ? 2 : 1);
            return truth != UNKNOWN || chosen == operand.apply(2) ? chosen : UNKNOWN;
        }
        for (int i = 1; i < count && truth != of(op == Op.OR); i++) {
            truth = op == Op.OR ? truth.or(operand.apply(i)) : truth.and(operand.apply(i));
        }
        return truth;
    }

    /** Null if unknown. */
    public @Nullable Boolean toBoolean() {
        return this == UNKNOWN ? null : this == TRUE;
    }
}
