package pass.syntax;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import pass.model.Expr;
import pass.model.Exprs;
import pass.model.InputException;
import pass.model.Rational;
import pass.model.Span;
import pass.model.Type;
import pass.model.Variable;
import pass.syntax.Node.Name;

/** The constants, formulas and variables of one instance. Each is worked out when it is first needed. */
final class Symbols {
    final Limits limits = new Limits();
    /** Reads names as they stand. */
    final Lowering plain = new Lowering(this, new Scope(Map.of()));

    private final Map<String, Document.Definition> definitions = new LinkedHashMap<>();
    private final Map<String, Node> given = new HashMap<>();
    private final Map<String, Expr> values = new HashMap<>();
    /** So that a long chain of definitions that rests on a fault fails at once, and with that fault. */
    private final Map<String, InputException> faults = new HashMap<>();

    private final Set<InputException> missingValues = new HashSet<>();
    private final Set<String> open = new LinkedHashSet<>();

    void define(Document.Definition definition) {
        Name name = definition.name();
        Document.Definition other = definitions.putIfAbsent(name.text(), definition);
        if (other != null) {
            throw Hints.duplicate("name", name.text(), name.span(), other.name().span());
        }
    }

    boolean isFormula(String name) {
        return definitions.get(name) instanceof Document.Named;
    }

    /** Takes a constant's value from the command line. */
    void give(String name, String value) {
        Document.Definition definition = definitions.get(name);
        if (definition == null) {
            List<String> notes = new ArrayList<>(Hints.didYouMean(name, missing()));
            if (notes.isEmpty() && !missing().isEmpty()) {
                notes.add("note: the constants without a value are " + String.join(", ", missing()));
            }
            throw new InputException(Span.NONE, "--const sets '" + name + "', but there is no such constant", notes);
        } else if (!(definition instanceof Document.Constant constant)) {
            throw new InputException(definition.name().span(), "--const sets '" + name + "', which is no constant");
        } else if (constant.value() != null) {
            throw new InputException(
                    constant.name().span(),
                    "--const sets '" + name + "', which already has a value",
                    "hint: remove the value here to set it from the command line");
        }
        given.put(name, SourceParser.parseSetting(new Source("--const", name + "=" + value)));
    }

    /** The value of a constant that was given. */
    Expr.Literal givenValue(String name) {
        Span span = given.getOrDefault(name, new Name(name, Span.NONE)).span();
        Expr value = plain.expr(new Name(name, span));
        return new Expr.Literal(value.type(), Lowering.exact(value, span));
    }

    /** What a definition stands for, or nothing if it needs a constant that has no value. Other faults are thrown. */
    @Nullable
    Expr valueIfComplete(Document.Definition definition) {
        try {
            return plain.expr(definition.name());
        } catch (InputException fault) {
            if (missingValues.contains(fault)) {
                return null;
            }
            throw fault;
        }
    }

    Expr resolve(Name use, Lowering place) {
        // Formulas are written out before a renaming applies.
        boolean expands = isFormula(use.text());
        String name = place.scope.rename(use.text());
        Lowering inside = expands ? place.forFormulas() : plain;
        Document.Definition definition = definitions.get(name);
        Map<String, Expr> known = definition instanceof Document.Named ? inside.scope.formulas : values;
        Expr value = known.get(name);
        if (value != null) {
            return value;
        } else if (definition == null) {
            throw unknown(name, use);
        } else if (inside.scope.equals(plain.scope) && faults.containsKey(name)) {
            throw faults.get(name);
        } else if (!open.add(name)) {
            throw Hints.cycle(name, use.span(), open);
        }
        try {
            value = evaluate(definition, inside);
            known.put(name, value);
            return value;
        } catch (InputException fault) {
            if (inside.scope.equals(plain.scope)) {
                faults.put(name, fault);
            }
            throw fault;
        } finally {
            open.remove(name);
        }
    }

    /** The variable that a name must stand for. */
    Variable variable(Name use, Lowering place) {
        String name = place.scope.rename(use.text());
        if (definitions.containsKey(name) && !(definitions.get(name) instanceof Document.Placed)) {
            throw new InputException(use.span(), "'" + name + "' is not a variable, so it cannot be assigned");
        }
        return (Variable) resolve(use, place);
    }

    private Expr evaluate(Document.Definition definition, Lowering inside) {
        if (definition instanceof Document.Named formula) {
            return inside.expr(formula.value());
        } else if (definition instanceof Document.Placed placed) {
            return declare(placed);
        }
        Document.Constant constant = (Document.Constant) definition;
        Node value = constant.value() != null
                ? constant.value()
                : given.get(constant.name().text());
        if (value == null) {
            throw missingValue(constant.name());
        }
        String role = "the value of '" + constant.name().text() + "'";
        return Exprs.widen(plain.constant(value, constant.type(), role), constant.type());
    }

    private Variable declare(Document.Placed placed) {
        String name = placed.name().text();
        Type type = placed.variable().type();
        Document.Range range = placed.variable().range();
        if (range == null) {
            return type == Type.BOOL ? Variable.bool(name) : new Variable(name, type, null);
        }
        Lowering place = new Lowering(this, placed.scope());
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
        Rational value = Lowering.exact(place.constant(end, Type.INT, "the end of a range"), end.span());
        if (!value.isLong()) {
            throw new InputException(
                    end.span(), "the end of a range must fit in 64 bits", "hint: 'x : int' has no bounds");
        }
        return value.toLong();
    }

    private InputException unknown(String name, Name use) {
        List<String> known = new ArrayList<>(definitions.keySet());
        known.addAll(List.of("true", "false"));
        List<String> notes = new ArrayList<>(Hints.didYouMean(name, known));
        if (!name.equals(use.text())) {
            notes.add("note: a copy of this module renames '" + use.text() + "' to '" + name + "'");
        }
        return new InputException(use.span(), "unknown name '" + name + "'", notes);
    }

    private InputException missingValue(Name constant) {
        String settings = missing().stream().map(name -> name + "=...").collect(Collectors.joining(","));
        InputException fault = new InputException(
                constant.span(),
                "the constant '" + constant.text() + "' has no value",
                "hint: set " + (missing().size() == 1 ? "it" : "the open constants") + " with --const " + settings);
        missingValues.add(fault);
        return fault;
    }

    private List<String> missing() {
        List<String> missing = new ArrayList<>();
        for (Document.Definition definition : definitions.values()) {
            String name = definition.name().text();
            if (definition instanceof Document.Constant open && open.value() == null && !given.containsKey(name)) {
                missing.add(name);
            }
        }
        return missing;
    }
}
