package pass.syntax;

import java.util.ArrayList;
import java.util.List;
import pass.model.Expr;
import pass.model.InputException;
import pass.model.Rational;
import pass.model.Type;
import pass.model.Variable;
import pass.syntax.Node.Name;

/** Lays one declaration out as variables, one for each scalar, named as the user would write them. */
final class Layout {
    private final Name declared;
    private final List<String> openStructs = new ArrayList<>();
    private int scalars;

    private Layout(Name declared) {
        this.declared = declared;
    }

    static Value of(Name name, Document.Shape shape, Lowering place) {
        return new Layout(name).shaped(name.text(), shape, 0, place);
    }

    /** The variables of a layout, in order. */
    static List<Variable> variables(Value layout) {
        List<Variable> variables = new ArrayList<>();
        for (Value.Scalar scalar : layout.scalars()) {
            variables.add((Variable) scalar.expr());
        }
        return variables;
    }

    private Value shaped(String name, Document.Shape shape, int dimension, Lowering place) {
        Limits limits = place.symbols.limits;
        limits.enter(declared.span());
        try {
            return dimension < shape.sizes().size()
                    ? array(name, shape, dimension, place)
                    : element(name, shape, place);
        } finally {
            limits.leave();
        }
    }

    private Value array(String name, Document.Shape shape, int dimension, Lowering place) {
        Node.Extent extent = shape.sizes().get(dimension);
        Domain indices = Domain.ofArray(extent, place);
        if (indices.size() == 0) {
            throw new InputException(extent.span(), "the array '" + name + "' has no elements");
        }
        place.symbols.limits.repeat(indices.size(), extent.span());
        List<Value> elements = new ArrayList<>();
        for (int i = 0; i < indices.size(); i++) {
            elements.add(shaped(indices.element(name, i), shape, dimension + 1, place));
        }
        return new Value.Array(indices, elements);
    }

    private Value element(String name, Document.Shape shape, Lowering place) {
        Document.Definition type = shape.named() == null ? null : place.symbols.type(shape.named(), place.scope);
        if (type instanceof Document.Struct struct) {
            return struct(name, struct, place.symbols.plain);
        } else if (++scalars > Limits.ELEMENTS) {
            throw Limits.tooMany(declared.span(), "'" + declared.text() + "' has", "elements");
        } else if (type instanceof Document.Enumeration enumeration) {
            Variable.Range range = new Variable.Range(0, enumeration.members().size() - 1L);
            return new Value.Scalar(new Variable(name, Type.INT, range, enumeration.members()), enumeration);
        }
        return new Value.Scalar(variable(name, shape, place), null);
    }

    private Value struct(String name, Document.Struct struct, Lowering place) {
        String type = struct.name().text();
        if (openStructs.contains(type)) {
            throw Hints.cycle(type, struct.name().span(), openStructs);
        }
        openStructs.add(type);
        place.symbols.limits.repeat(1, declared.span());
        List<String> fields = new ArrayList<>();
        List<Value> parts = new ArrayList<>();
        for (Document.Variable field : struct.fields()) {
            fields.add(field.name().text());
            parts.add(shaped(name + "." + field.name().text(), field.shape(), 0, place));
        }
        openStructs.remove(type);
        return new Value.Struct(type, fields, parts);
    }

    private static Variable variable(String name, Document.Shape shape, Lowering place) {
        Document.Range range = shape.range();
        if (range == null) {
            return shape.type() == Type.BOOL ? Variable.bool(name) : new Variable(name, shape.type(), null);
        }
        long low = end(range.low(), place);
        long high = end(range.high(), place);
        if (low > high) {
            throw new InputException(
                    range.low().span().to(range.high().span()),
                    "the range of '" + name + "' is empty: " + low + ".." + high);
        }
        return Variable.bounded(name, low, high);
    }

    private static long end(Node end, Lowering place) {
        Expr constant = place.constant(end, Type.INT, "the end of a range");
        Rational value = Lowering.exact(constant, end.span());
        if (!value.isLong()) {
            throw new InputException(
                    end.span(), "the end of a range must fit in 64 bits", "hint: 'x : int' has no bounds");
        }
        return value.toLong();
    }
}
