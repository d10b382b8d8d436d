package pass.model;

import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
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
        return switch (apply.op()) {
            case NOT -> truth(!satisfies(args.get(0)));
            case AND -> truth(!anyIs(false, args));
            case OR -> truth(anyIs(true, args));
            case ITE -> evaluate(args.get(satisfies(args.get(0)) ? 1 : 2));
            case EQ -> truth(compare(args) == 0);
            case LT -> truth(compare(args) < 0);
            case LE -> truth(compare(args) <= 0);
            case ADD -> reduce(args, Real::add);
            case MUL -> reduce(args, Real::multiply);
            case MIN -> reduce(args, Real::min);
            case MAX -> reduce(args, Real::max);
            case DIV -> reduce(args, Real::divide);
            case FLOOR -> evaluate(args.get(0)).floor();
            case MOD -> reduce(args, Valuation::modulo);
            case POW -> apply.type() == Type.INT
                    ? reduce(args, (base, exponent) -> Powers.integerPower(base.exact(), exponent.exact()))
                    : reduce(args, Powers::power);
            case LOG -> reduce(args, Powers::log);
        };
    }

    private boolean anyIs(boolean wanted, List<Expr> conditions) {
        for (Expr condition : conditions) {
            if (satisfies(condition) == wanted) {
                return true;
            }
        }
        return false;
    }

    private int compare(List<Expr> pair) {
        return evaluate(pair.get(0)).compare(evaluate(pair.get(1)));
    }

    private Real reduce(List<Expr> args, BinaryOperator<Real> operator) {
        Real result = evaluate(args.get(0));
        for (Expr arg : args.subList(1, args.size())) {
            result = operator.apply(result, evaluate(arg));
        }
        return result;
    }

    private static Real modulo(Real dividend, Real divisor) {
        if (divisor.exact().signum() <= 0) {
            throw new UndefinedException("mod needs a positive divisor, not " + divisor);
        }
        return Real.of(Rational.of(dividend.exact().numerator().mod(divisor.exact().numerator())));
    }

    private static Real truth(boolean value) {
        return value ? Real.ONE : Real.ZERO;
    }
}
