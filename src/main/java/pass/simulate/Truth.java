package pass.simulate;

import org.jspecify.annotations.Nullable;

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

    /** Null if unknown. */
    public @Nullable Boolean toBoolean() {
        return this == UNKNOWN ? null : this == TRUE;
    }
}
