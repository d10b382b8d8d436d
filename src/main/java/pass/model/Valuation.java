package pass.model;

import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import pass.model.Expr.Apply;
import pass.model.Expr.Literal;

/** Values for variables, truth values as 0 and 1, and the reference meaning of expressions under them. */
@FunctionalInterface
public interface Valuation {
    /** For expressions without variables. */
    Valuation EMPTY = of(Map.of());

    Rational get(Variable variable);

    static Valuation of(Map<Variable, Rational> values) {
        return variable -> {
            Rational value = values.get(variable);
            if (value == null) {
                throw new IllegalArgumentException("no value for " + variable);
            }
            return value;
        };
    }

    /** Throws {@link UndefinedException} where the condition has no value. */
    default boolean satisfies(Expr condition) {
        return evaluate(condition).lower().signum() != 0;
    }

    /** Throws {@link UndefinedException} where the expression has no value. */
    default Real evaluate(Expr expr) {
        if (expr instanceof Literal literal) {
            return Real.of(literal.value());
        } else if (expr instanceof Variable variable) {
            return Real.of(get(variable));
        }
        Apply apply = (Apply) expr;
        List<Expr> args = apply.args();
        if (apply.complaint() != null) {
            throw apply.complaint().raise(evaluate(args.get(0)));
        }
        return switch (apply.op()) {
            case NOT -> truth(!satisfies(args.get(0)));
            case AND -> truth(!anyIs(false, args));
            case OR -> truth(anyIs(true, args));
            case ITE -> evaluate(args.get(satisfies(args.get(0)) ? 1 : 2));
            case FLOOR -> evaluate(args.get(0)).floor();
            case DRAW -> Real.of(drawn(Draw.of(apply)));
            default -> {
                Real result = evaluate(args.get(0));
                for (Expr arg : args.subList(1, args.size())) {
                    result = apply(apply.op(), apply.type(), result, evaluate(arg));
                }
                yield result;
            }
        };
    }

    /** Only a simulated run has values for draws. */
    default Rational drawn(Draw draw) {
        throw new UndefinedException("a draw has a value only in simulation");
    }

    /** A comparison or an operation of arithmetic on two numbers, with a result of the given type. */
    static Real apply(Op op, Type type, Real left, Real right) {
        return switch (op) {
            case EQ -> truth(left.compare(right) == 0);
            case LT -> truth(left.compare(right) < 0);
            case LE -> truth(left.compare(right) <= 0);
            case ADD -> left.add(right);
            case MUL -> left.multiply(right);
            case MIN -> left.min(right);
            case MAX -> left.max(right);
            case DIV -> left.divide(right);
            case MOD -> modulo(left, right);
            case POW -> type == Type.INT ? Powers.integerPower(left.exact(), right.exact()) : Powers.power(left, right);
            case LOG -> Powers.log(left, right);
            case NOT, AND, OR, ITE, FLOOR, DRAW ->
                throw new IllegalArgumentException(op + " does not take two numbers");
        };
    }

    /** Such as {@code (x=1, b=true)}. */
    default String describe(List<Variable> shown) {
        StringJoiner text = new StringJoiner(", ", "(", ")");
        for (Variable variable : shown) {
            text.add(variable + "=" + text(variable));
        }
        return text.toString();
    }

    default String text(Variable variable) {
        return variable.show(get(variable));
    }

    private boolean anyIs(boolean wanted, List<Expr> conditions) {
        for (Expr condition : conditions) {
            if (satisfies(condition) == wanted) {
                return true;
            }
        }
        return false;
    }

    private static Real modulo(Real dividend, Real divisor) {
        if (divisor.exact().signum() <= 0) {
            throw new UndefinedException("mod needs a positive divisor, not " + divisor);
        }
        return Real.of(
                Rational.of(dividend.exact().numerator().mod(divisor.exact().numerator())));
    }

    private static Real truth(boolean value) {
        return value ? Real.ONE : Real.ZERO;
    }
}
