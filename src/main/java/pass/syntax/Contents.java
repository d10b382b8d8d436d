package pass.syntax;

import java.util.ArrayList;
import java.util.List;
import pass.model.Expr;
import pass.model.Exprs;
import pass.model.InputException;
import pass.model.Rational;
import pass.model.Span;
import pass.model.Variable;

/** Fits what the user wrote as a constant's, an initial or a new value to a {@link Layout}, scalar by scalar. */
final class Contents {
    private final String role;
    private final boolean isConstant;
    private final List<Expr> values = new ArrayList<>();

    private Contents(String role, boolean isConstant) {
        this.role = role;
        this.isConstant = isConstant;
    }

    /** A value for each variable of the layout. {@code role} is such as "the new value". */
    static List<Expr> of(Node node, Value layout, Lowering place, String role) {
        Contents contents = new Contents(role, false);
        contents.add(node, layout, place);
        return contents.values;
    }

    /** Constants, each within the range of its variable. */
    static List<Expr> constants(Node node, Value layout, Lowering place, String role) {
        Contents contents = new Contents(role, true);
        contents.add(node, layout, place);
        return contents.values;
    }

    private void add(Node node, Value layout, Lowering place) {
        if (node instanceof Node.Elements elements && layout instanceof Value.Array array) {
            addElements(elements, array, place);
        } else if (node instanceof Node.Fields fields && layout instanceof Value.Struct struct) {
            addFields(fields, struct, place);
        } else if (node instanceof Node.Elements || node instanceof Node.Fields) {
            String found = node instanceof Node.Elements ? "an array" : "a struct";
            throw new InputException(node.span(), role + " must be " + layout.describe() + ", but this is " + found);
        } else if (layout instanceof Value.Scalar scalar && scalar.enumeration() == null) {
            Variable variable = (Variable) scalar.expr();
            addScalar(place.expr(node, variable.type(), roleOf(variable)), variable, node.span());
        } else {
            spread(place.value(node, false), layout, node.span());
        }
    }

    private void addElements(Node.Elements elements, Value.Array array, Lowering place) {
        List<Loops.Turn> turns = Loops.turns(elements.binders(), place);
        int count = turns.size() * elements.parts().size();
        if (count != array.parts().size()) {
            throw new InputException(
                    elements.span(),
                    role + " must have " + array.parts().size() + " elements, for the indices " + array.indices()
                            + ", but this has " + count);
        }
        int position = 0;
        for (Loops.Turn turn : turns) {
            for (Node part : elements.parts()) {
                add(part, array.parts().get(position++), turn.certain(elements.span(), "a list"));
            }
        }
    }

    private void addFields(Node.Fields fields, Value.Struct struct, Lowering place) {
        List<String> given = new ArrayList<>();
        for (Node.Name name : Hints.distinct("field", fields.names())) {
            if (!struct.fields().contains(name.text())) {
                throw Hints.unknown("field", name.text(), name.span(), struct.fields());
            }
            given.add(name.text());
        }
        for (int i = 0; i < struct.fields().size(); i++) {
            String field = struct.fields().get(i);
            if (!given.contains(field)) {
                throw new InputException(fields.span(), role + " lacks the field '" + field + "'");
            }
            add(fields.parts().get(given.indexOf(field)), struct.parts().get(i), place);
        }
    }

    /** A value of the type of an array's elements goes to all of them. */
    private void spread(Value value, Value layout, Span span) {
        if (layout instanceof Value.Array && dimensions(value) < dimensions(layout)) {
            for (Value element : layout.parts()) {
                spread(value, element, span);
            }
            return;
        }
        List<Variable> variables = Layout.variables(layout);
        Types.requireAlike(layout, value, span, layout instanceof Value.Scalar ? roleOf(variables.get(0)) : role);
        List<Value.Scalar> scalars = value.scalars();
        for (int i = 0; i < scalars.size(); i++) {
            Variable variable = variables.get(i);
            Types.requireType(scalars.get(i).formula().type(), variable.type(), span, roleOf(variable));
            addScalar(scalars.get(i).expr(), variable, span);
        }
    }

    private static int dimensions(Value value) {
        return value instanceof Value.Array && !value.parts().isEmpty()
                ? 1 + dimensions(value.parts().get(0))
                : 0;
    }

    private void addScalar(Expr value, Variable variable, Span span) {
        Variable.Range range = variable.range();
        if (isConstant) {
            Lowering.constant(value, span, roleOf(variable));
        }
        if (isConstant && range != null) {
            Rational number = Lowering.evaluate(value, span).lower();
            if (!range.contains(number)) {
                throw new InputException(
                        span,
                        roleOf(variable) + " is " + number + ", outside its range " + range.low() + ".."
                                + range.high());
            }
        }
        values.add(Exprs.widen(value, variable.type()));
    }

    private String roleOf(Variable variable) {
        return role + " of '" + variable + "'";
    }
}
