package pass.syntax;

import java.util.List;
import pass.model.Formula;
import pass.model.InputException;
import pass.model.Span;
import pass.model.Type;

/** The checks of types. A {@code role} names the place for the user, as in "a guard". */
final class Types {
    private Types() {}

    /** An int will do for a real. */
    static Formula require(Value value, Span span, Type type, String role) {
        if (!(value instanceof Value.Scalar scalar) || scalar.enumeration() != null) {
            throw mismatch(span, role, wanted(type), value.describe(), List.of());
        }
        requireType(scalar.formula().type(), type, span, role);
        return scalar.formula();
    }

    static void requireType(Type found, Type type, Span span, String role) {
        if (found != type && !(found == Type.INT && type == Type.REAL)) {
            List<String> hint = found == Type.REAL && type == Type.INT
                    ? List.of("hint: decimals and quotients are doubles; floor, ceil and round make an int of one")
                    : List.of();
            throw mismatch(span, role, wanted(type), Value.describe(found, null), hint);
        }
    }

    static void requireAlike(Value model, Value value, Span span, String role) {
        if (!model.isLike(value)) {
            throw mismatch(span, role, model.describe(), value.describe(), List.of());
        }
    }

    private static String wanted(Type type) {
        return type == Type.REAL ? "a number" : Value.describe(type, null);
    }

    static InputException mismatch(Span span, String role, String wanted, String found, List<String> hint) {
        return new InputException(span, role + " must be " + wanted + ", but this is " + found, hint);
    }
}
