package pass.syntax;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import pass.model.Expr;
import pass.model.Formula;
import pass.model.Span;
import pass.model.Type;

/** What a name or an expression stands for in the front end. Only its scalars reach the engines. */
sealed interface Value {
    /** A number or a truth value; with an enumeration, the number of one of its members. */
    record Scalar(Formula formula, Document.@Nullable Enumeration enumeration) implements Value {
        Scalar(Formula formula) {
            this(formula, null);
        }

        Scalar(Expr expr, Document.@Nullable Enumeration enumeration) {
            this(new Formula.Atom(expr, Span.NONE), enumeration);
        }

        /** For what holds no operator of properties. */
        Expr expr() {
            return ((Formula.Atom) formula).expr();
        }
    }

    record Array(Domain indices, List<Value> parts) implements Value {}

    /** A struct, or the variables of one member of a family of modules. */
    record Struct(String type, List<String> fields, List<Value> parts) implements Value {}

    /** The elements of an array, or the values of a struct's fields. */
    default List<Value> parts() {
        return List.of();
    }

    /** In the order of declaration. */
    default List<Scalar> scalars() {
        if (this instanceof Scalar scalar) {
            return List.of(scalar);
        }
        List<Scalar> scalars = new ArrayList<>();
        for (Value part : parts()) {
            scalars.addAll(part.scalars());
        }
        return scalars;
    }

    /** A value of this shape with other scalars. */
    default Value with(Iterator<Formula> scalars) {
        if (this instanceof Scalar scalar) {
            return new Scalar(scalars.next(), scalar.enumeration());
        }
        List<Value> parts = new ArrayList<>();
        for (Value part : parts()) {
            parts.add(part.with(scalars));
        }
        return this instanceof Struct struct
                ? new Struct(struct.type(), struct.fields(), parts)
                : new Array(((Array) this).indices(), parts);
    }

    /** Whether the two can be compared. Ints and doubles count as alike. */
    default boolean isLike(Value other) {
        boolean alike;
        if (this instanceof Scalar left && other instanceof Scalar right) {
            alike = Domain.same(left.enumeration(), right.enumeration())
                    && (left.formula().type() == Type.BOOL) == (right.formula().type() == Type.BOOL);
        } else if (this instanceof Array left && other instanceof Array right) {
            alike = left.indices().isLike(right.indices());
        } else {
            alike = this instanceof Struct left
                    && other instanceof Struct right
                    && left.type().equals(right.type());
        }
        for (int i = 0; alike && i < parts().size(); i++) {
            alike = parts().get(i).isLike(other.parts().get(i));
        }
        return alike;
    }

    /** The type, as in "this is an int". */
    default String describe() {
        if (this instanceof Array array) {
            String element = parts().isEmpty() ? "" : ", each " + parts().get(0).describe();
            return "an array with the indices " + array.indices() + element;
        } else if (this instanceof Struct struct) {
            return "a value of the type " + struct.type();
        }
        Scalar scalar = (Scalar) this;
        return describe(scalar.formula().type(), scalar.enumeration());
    }

    static String describe(Type type, Document.@Nullable Enumeration enumeration) {
        if (enumeration != null) {
            return "a member of the enum " + enumeration.name().text();
        }
        return type == Type.BOOL ? "a bool" : type == Type.INT ? "an int" : "a double";
    }
}
