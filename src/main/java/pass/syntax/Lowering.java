package pass.syntax;

import java.util.ArrayList;
import java.util.List;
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
        return this;
    }

    final Expr expr(Node node) {
        return ((Atom) lower(node, false)).expr();
    }

    /** An int will do for a real. {@code role} names the place for the user, as in "a guard". */
    final Expr expr(Node node, Type type, String role) {
        return ((Atom) typed(node, type, role, false)).expr();
    }

    final Expr constant(Node node, Type type, String role) {
        Expr value = expr(node, type, role);
        if (!value.isConstant()) {
            String variable = value.variables().iterator().next().name();
            throw new InputException(
                    node.span(), role + " must be constant, but it reads the variable '" + variable + "'");
        }
        return value;
    }

    static Real evaluate(Expr constant, Span span) {
        try {
            return Valuation.EMPTY.evaluate(constant);
        } catch (UndefinedException e) {
            throw new InputException(span, String.valueOf(e.getMessage()));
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
        Formula formula = lower(node, inPath);
        Type found = formula.type();
        if (found == type || (found == Type.INT && type == Type.REAL)) {
            return formula;
        }
        List<String> hint = List.of();
        if (found == Type.REAL && type == Type.INT) {
            hint = List.of("hint: decimals and quotients are doubles; floor, ceil and round make an int of one");
        }
        String wanted = type == Type.REAL ? "a number" : describe(type);
        throw new InputException(node.span(), role + " must be " + wanted + ", but this is " + describe(found), hint);
    }

    private static String describe(Type type) {
        return type == Type.BOOL ? "a bool" : type == Type.INT ? "an int" : "a double";
    }

    final Formula lower(Node node, boolean inPath) {
        symbols.limits.enter(node.span());
        try {
            if (node instanceof Node.Literal literal) {
                return new Atom(literal.value(), node.span());
            } else if (node instanceof Node.Name name) {
                return new Atom(symbols.resolve(name, this), node.span());
            } else if (node instanceof Node.Operation operation) {
                return operation(operation, inPath);
            } else if (node instanceof Node.Cases cases) {
                return cases(cases);
            } else if (node instanceof Node.Call call) {
                return call(call);
            } else if (node instanceof Node.Unsupported unsupported) {
                throw Hints.unsupported(unsupported.what(), node.span());
            }
            return propertyPart(node, inPath);
        } finally {
            symbols.limits.leave();
        }
    }

    private Formula operation(Node.Operation operation, boolean inPath) {
        Span span = operation.span();
        Operator operator = operation.operator();
        List<Formula> args = new ArrayList<>();
        for (Node arg : operation.args()) {
            args.add(
                    switch (operator) {
                        case IMPLIES, IFF, OR, AND, NOT -> typed(arg, Type.BOOL, "an operand of logic", inPath);
                        case EQ, NE -> args.isEmpty() ? lower(arg, false) : alike(args.get(0), arg, "this side");
                        case LT, LE, GE, GT -> typed(arg, Type.REAL, "an operand of a comparison", false);
                        default -> typed(arg, Type.REAL, "an operand of arithmetic", false);
                    });
        }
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

    /** Lowers what must be a bool if {@code other} is one, and a number if not. */
    private Formula alike(Formula other, Node node, String role) {
        return typed(node, other.type() == Type.BOOL ? Type.BOOL : Type.REAL, role + ", like the other,", false);
    }

    private Formula cases(Node.Cases cases) {
        List<Formula> conditions = new ArrayList<>();
        List<Formula> values = new ArrayList<>();
        for (Node value : cases.values()) {
            if (values.size() < cases.conditions().size()) {
                conditions.add(typed(cases.conditions().get(values.size()), Type.BOOL, "a condition", false));
            }
            values.add(values.isEmpty() ? lower(value, false) : alike(values.get(0), value, "this case"));
        }
        return choose(conditions, values, cases.span());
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
        if (function == null) {
            throw name.equals("multi")
                    ? Hints.unsupported("multi-objective properties (multi)", span)
                    : Hints.unknown("function", name, call.function().span(), Builtin.words());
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
    private Formula apply(Op op, Span span, List<Formula> args) {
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
