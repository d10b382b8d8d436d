package pass.syntax;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import pass.model.Checks;
import pass.model.Distribution;
import pass.model.Expr;
import pass.model.Exprs;
import pass.model.Formula;
import pass.model.Formula.Atom;
import pass.model.InputException;
import pass.model.Op;
import pass.model.Rational;
import pass.model.Real;
import pass.model.Span;
import pass.model.Type;
import pass.model.UndefinedException;
import pass.model.Valuation;

/**
 * Resolves the names in expressions, checks their types and writes them with the few operators of {@link Op}. The
 * work is done on formulas, so that it serves properties too; in a model, every formula is an atom.
 */
class Lowering {
    /** A longer run of cases is split in halves, so that a table of values is not a deep expression. */
    private static final int LONGEST_CASES = 64;

    private static final Expr MINUS_ONE = Exprs.of(-1);

    final Symbols symbols;
    final Scope scope;

    Lowering(Symbols symbols, Scope scope) {
        this.symbols = symbols;
        this.scope = scope;
    }

    /** Lowers what only a property may hold. {@code inPath} tells whether temporal operators may stand here. */
    Formula propertyPart(Node node, boolean inPath) {
        String what = node instanceof Node.Quoted ? "a label" : "this operator";
        throw new InputException(node.span(), what + " can only stand in a property, outside bounds and definitions");
    }

    /** What lowers the bodies of the formulas that are used here. */
    Lowering forFormulas() {
        return scope.hasBindings() ? in(scope.unbound()) : this;
    }

    /** The same kind of place, with other names bound. */
    Lowering in(Scope other) {
        return new Lowering(symbols, other);
    }

    /** An int will do for a real. {@code role} names the place for the user, as in "a guard". */
    final Expr expr(Node node, Type type, String role) {
        return Checks.discharge(atom(typed(node, type, role, false), role), Exprs.TRUE);
    }

    private static Expr atom(Formula formula, String role) {
        if (!(formula instanceof Atom atom)) {
            throw new InputException(formula.span(), role + " cannot depend on an operator of properties");
        }
        return atom.expr();
    }

    /** An int or a member of an enum. */
    final Value.Scalar ordinal(Node node, String role) {
        Value value = value(node, false);
        if (!(value instanceof Value.Scalar scalar)) {
            throw Types.mismatch(node.span(), role, "an int", value.describe(), List.of());
        }
        Types.requireType(scalar.formula().type(), Type.INT, node.span(), role);
        return new Value.Scalar(atom(scalar.formula(), role), scalar.enumeration());
    }

    /** The enum that a node names, if it names one. */
    final Document.@Nullable Enumeration enumeration(Node node) {
        return node instanceof Node.Name name
                        && scope.lookUp(name.text()) == null
                        && symbols.definition(scope.rename(name.text())) instanceof Document.Enumeration enumeration
                ? enumeration
                : null;
    }

    final Expr constant(Node node, Type type, String role) {
        return constant(new Lowering(symbols, scope).expr(node, type, role), node.span(), role);
    }

    static Expr constant(Expr value, Span span, String role) {
        if (value.isRandom()) {
            throw new InputException(span, role + " must be constant, but it is drawn at random");
        } else if (!value.isConstant()) {
            String variable = value.variables().iterator().next().name();
            throw new InputException(span, role + " must be constant, but it reads the variable '" + variable + "'");
        }
        return value;
    }

    static Real evaluate(Expr constant, Span span) {
        try {
            return Valuation.EMPTY.evaluate(constant);
        } catch (UndefinedException e) {
            throw new InputException(e.spanWithin(span), String.valueOf(e.getMessage()));
        }
    }

    static Rational exact(Expr constant, Span span) {
        Real value = evaluate(constant, span);
        if (!value.isExact()) {
            throw new InputException(span, "a rational number is needed here, but this is " + value);
        }
        return value.lower();
    }

    final Formula typed(Node node, Type type, String role, boolean inPath) {
        return Types.require(value(node, inPath), node.span(), type, role);
    }

    /** A number or a truth value. */
    final Formula lower(Node node, boolean inPath) {
        Value value = value(node, inPath);
        if (!(value instanceof Value.Scalar scalar) || scalar.enumeration() != null) {
            throw Types.mismatch(node.span(), "a result", "a number or a bool", value.describe(), List.of());
        }
        return scalar.formula();
    }

    final Value value(Node node, boolean inPath) {
        symbols.limits.work(scope.hasBindings() ? 1 : 0, node.span());
        symbols.limits.enter(node.span());
        try {
            if (node instanceof Node.Name name) {
                return at(node, symbols.resolve(name, this));
            } else if (node instanceof Node.Selection selection) {
                return at(node, new Selection(selection, this).read());
            } else if (node instanceof Node.Cases cases) {
                return cases(cases);
            } else if (node instanceof Node.Call call && symbols.takesArguments(call.function())) {
                return at(node, symbols.call(call, this));
            }
            return new Value.Scalar(scalar(node, inPath));
        } finally {
            symbols.limits.leave();
        }
    }

    /** A value is blamed where it is used, not where it is defined. */
    private static Value at(Node use, Value value) {
        return value instanceof Value.Scalar scalar && scalar.formula() instanceof Atom atom
                ? new Value.Scalar(new Atom(atom.expr(), use.span()), scalar.enumeration())
                : value;
    }

    private Formula scalar(Node node, boolean inPath) {
        if (node instanceof Node.Literal literal) {
            return new Atom(literal.value(), node.span());
        } else if (node instanceof Node.Operation operation) {
            return operation.operator().compares() ? comparison(operation) : operation(operation, inPath);
        } else if (node instanceof Node.Call call) {
            return call(call);
        } else if (node instanceof Node.Reduction reduction) {
            return Loops.reduce(reduction, this, inPath);
        } else if (node instanceof Node.Damaged damaged) {
            throw damaged.fault();
        } else if (node instanceof Node.Unsupported unsupported) {
            throw Hints.unsupported(unsupported.what(), node.span());
        }
        return propertyPart(node, inPath);
    }

    /** The members of an enum are ordered as they are listed. Arrays and structs are equal if all their parts are. */
    private Formula comparison(Node.Operation operation) {
        Span span = operation.span();
        Operator operator = operation.operator();
        Node first = operation.args().get(0);
        Value left = value(first, false);
        boolean isEnum = left instanceof Value.Scalar scalar && scalar.enumeration() != null;
        if (operator != Operator.EQ && operator != Operator.NE && !isEnum) {
            String role = "an operand of a comparison";
            Formula number = Types.require(left, first.span(), Type.REAL, role);
            return combine(operator, List.of(number, typed(operation.args().get(1), Type.REAL, role, false)), span);
        }
        List<Value.Scalar> lefts = left.scalars();
        List<Value.Scalar> rights =
                alike(left, operation.args().get(1), "this side").scalars();
        symbols.limits.work(lefts.size() - 1L, span);
        List<Formula> pairs = new ArrayList<>();
        for (int i = 0; i < lefts.size(); i++) {
            pairs.add(combine(
                    operator, List.of(lefts.get(i).formula(), rights.get(i).formula()), span));
        }
        return pairs.size() == 1 ? pairs.get(0) : apply(operator == Operator.EQ ? Op.AND : Op.OR, span, pairs);
    }

    private Formula operation(Node.Operation operation, boolean inPath) {
        List<Formula> args = new ArrayList<>();
        for (Node arg : operation.args()) {
            args.add(
                    switch (operation.operator()) {
                        case IMPLIES, IFF, OR, AND, NOT -> typed(arg, Type.BOOL, "an operand of logic", inPath);
                        default -> typed(arg, Type.REAL, "an operand of arithmetic", false);
                    });
        }
        return combine(operation.operator(), args, operation.span());
    }

    private Formula combine(Operator operator, List<Formula> args, Span span) {
        Formula first = args.get(0);
        return switch (operator) {
            case IMPLIES -> apply(Op.OR, span, apply(Op.NOT, span, first), args.get(1));
            case IFF, EQ -> apply(Op.EQ, span, args);
            case OR -> apply(Op.OR, span, args);
            case AND -> apply(Op.AND, span, args);
            case NOT -> apply(Op.NOT, span, args);
            case NE -> apply(Op.NOT, span, apply(Op.EQ, span, args));
            case LT -> apply(Op.LT, span, args);
            case LE -> apply(Op.LE, span, args);
            case GE -> apply(Op.LE, span, args.get(1), first);
            case GT -> apply(Op.LT, span, args.get(1), first);
            case ADD -> apply(Op.ADD, span, args);
            case MULTIPLY -> apply(Op.MUL, span, args);
            case DIVIDE -> apply(Op.DIV, span, args);
            case POWER -> apply(Op.POW, span, args);
            case NEGATE -> negate(first, span);
        };
    }

    /** Lowers what must have the type of {@code other}. Any number will do for a number. */
    private Value alike(Value other, Node node, String what) {
        String role = what + ", like the other,";
        if (other instanceof Value.Scalar scalar && scalar.enumeration() == null) {
            return new Value.Scalar(
                    typed(node, scalar.formula().type() == Type.BOOL ? Type.BOOL : Type.REAL, role, false));
        }
        Value value = value(node, false);
        Types.requireAlike(other, value, node.span(), role);
        return value;
    }

    private Value cases(Node.Cases cases) {
        List<Formula> conditions = new ArrayList<>();
        List<Value> values = new ArrayList<>();
        for (Node value : cases.values()) {
            if (values.size() < cases.conditions().size()) {
                conditions.add(typed(cases.conditions().get(values.size()), Type.BOOL, "a condition", false));
            }
            values.add(values.isEmpty() ? value(value, false) : alike(values.get(0), value, "this case"));
        }
        return chooseValue(conditions, values, cases.span());
    }

    /** The value whose condition is the first to hold, or else the last. The values are alike. */
    final Value chooseValue(List<Formula> conditions, List<Value> values, Span span) {
        List<List<Value.Scalar>> rows = new ArrayList<>();
        for (Value value : values) {
            rows.add(value.scalars());
        }
        symbols.limits.work((rows.get(0).size() - 1L) * rows.size(), span);
        List<Formula> chosen = new ArrayList<>();
        for (int part = 0; part < rows.get(0).size(); part++) {
            List<Formula> column = new ArrayList<>();
            for (List<Value.Scalar> row : rows) {
                column.add(row.get(part).formula());
            }
            chosen.add(choose(conditions, column, span));
        }
        return values.get(0).with(chosen.iterator());
    }

    private Formula choose(List<Formula> conditions, List<Formula> values, Span span) {
        int count = conditions.size();
        if (count > LONGEST_CASES) {
            int half = count / 2;
            return apply(
                    Op.ITE,
                    span,
                    apply(Op.OR, span, conditions.subList(0, half)),
                    choose(conditions.subList(0, half - 1), values.subList(0, half), span),
                    choose(conditions.subList(half, count), values.subList(half, count + 1), span));
        }
        Formula result = values.get(count);
        for (int i = count - 1; i >= 0; i--) {
            result = apply(Op.ITE, span, conditions.get(i), values.get(i), result);
        }
        return result;
    }

    private Formula call(Node.Call call) {
        Span span = call.span();
        String name = scope.rename(call.function().text());
        Builtin function = Builtin.named(name);
        Distribution distribution = function == null ? Distribution.named(name) : null;
        if (distribution != null) {
            return new Atom(symbols.draws.lower(distribution, call, this), span);
        } else if (function == null) {
            throw name.equals("multi")
                    ? Hints.unsupported("multi-objective properties (multi)", span)
                    : Hints.unknown("function", name, call.function().span(), symbols.functions());
        } else if (function.arity != 0 && function.arity != call.args().size()) {
            throw new InputException(span, name + " takes " + (function.arity == 1 ? "one argument" : "two arguments"));
        }
        List<Formula> args = new ArrayList<>();
        for (Node arg : call.args()) {
            args.add(typed(arg, function == Builtin.MOD ? Type.INT : Type.REAL, "an argument of " + name, false));
        }
        Formula first = args.get(0);
        return switch (function) {
            case MIN -> args.size() == 1 ? first : apply(Op.MIN, span, args);
            case MAX -> args.size() == 1 ? first : apply(Op.MAX, span, args);
            case FLOOR -> apply(Op.FLOOR, span, args);
            case CEIL -> negate(apply(Op.FLOOR, span, negate(first, span)), span);
            case ROUND ->
                first.type() == Type.INT
                        ? first
                        : apply(
                                Op.FLOOR,
                                span,
                                apply(Op.ADD, span, first, new Atom(Exprs.of(Rational.of(1, 2)), span)));
            case POW -> apply(Op.POW, span, args);
            case MOD -> apply(Op.MOD, span, args);
            case LOG -> apply(Op.LOG, span, args);
        };
    }

    private Formula negate(Formula operand, Span span) {
        return apply(Op.MUL, span, new Atom(MINUS_ONE, span), operand);
    }

    final Formula apply(Op op, Span span, Formula... args) {
        return apply(op, span, List.of(args));
    }

    /** An atom if all the operands are. */
    final Formula apply(Op op, Span span, List<Formula> args) {
        List<Expr> exprs = new ArrayList<>(args.size());
        boolean atoms = true;
        for (Formula arg : args) {
            atoms &= arg instanceof Atom;
            exprs.add(arg instanceof Atom atom ? atom.expr() : new Expr.Literal(arg.type(), Rational.ZERO));
        }
        return atoms
                ? new Atom(symbols.limits.build(op, exprs, span), span)
                : new Formula.Compound(op, List.copyOf(args), Exprs.typeOf(op, exprs), span);
    }
}
