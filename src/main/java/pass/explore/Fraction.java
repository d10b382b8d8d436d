package pass.explore;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import pass.model.Expr;
import pass.model.Expr.Apply;
import pass.model.Expr.Literal;
import pass.model.Exprs;
import pass.model.Op;
import pass.model.Rational;
import pass.model.Type;

/** A real expression as an integer one over a positive constant, which generated code can compare and round exactly. */
record Fraction(Expr numerator, long denominator) {
    private static final int MAX_BITS = 31;
    /** Shared formulas can make a tree exponential in its depth. */
    private static final int MAX_DEPTH = 6;

    /** Null if the expression has no such form with small constants. */
    static @Nullable Fraction of(Expr expr) {
        return of(expr, MAX_DEPTH);
    }

    private static @Nullable Fraction of(Expr expr, int depth) {
        if (expr.type() != Type.REAL) {
            return new Fraction(expr, 1);
        } else if (expr instanceof Literal literal) {
            return of(literal.value());
        }
        if (!(expr instanceof Apply apply) || depth == 0) {
            return null;
        }
        List<Fraction> operands = new ArrayList<>();
        for (Expr arg : apply.args()) {
            boolean isDivisor = apply.op() == Op.DIV && operands.size() == 1;
            Fraction operand = isDivisor ? reciprocal(arg) : of(arg, depth - 1);
            if (operand == null) {
                return null;
            }
            operands.add(operand);
        }
        return switch (apply.op()) {
            case MUL, DIV -> product(operands);
            case ADD, MIN, MAX, ITE -> overCommonDenominator(apply.op(), operands);
            default -> null;
        };
    }

    private static @Nullable Fraction of(Rational value) {
        boolean isSmall =
                Math.max(value.numerator().bitLength(), value.denominator().bitLength()) <= MAX_BITS;
        return isSmall
                ? new Fraction(
                        Exprs.of(value.numerator().longValue()),
                        value.denominator().longValue())
                : null;
    }

    private static @Nullable Fraction reciprocal(Expr divisor) {
        return divisor instanceof Literal literal && literal.value().signum() != 0
                ? of(Rational.ONE.divide(literal.value()))
                : null;
    }

    private static @Nullable Fraction product(List<Fraction> factors) {
        List<Expr> numerators = new ArrayList<>();
        long denominator = 1;
        for (Fraction factor : factors) {
            numerators.add(factor.numerator);
            denominator *= factor.denominator;
            if (denominator >> MAX_BITS != 0) {
                return null;
            }
        }
        return new Fraction(Exprs.apply(Op.MUL, numerators), denominator);
    }

    private static @Nullable Fraction overCommonDenominator(Op op, List<Fraction> operands) {
        long common = 1;
        for (Fraction operand : operands) {
            common *= Rational.of(common, operand.denominator).denominator().longValue();
            if (common >> MAX_BITS != 0) {
                return null;
            }
        }
        List<Expr> numerators = new ArrayList<>();
        for (Fraction operand : operands) {
            boolean isCondition = operand.numerator.type() == Type.BOOL;
            numerators.add(isCondition ? operand.numerator : operand.times(common / operand.denominator));
        }
        return new Fraction(Exprs.apply(op, numerators), common);
    }

    /** The numerator times a factor. */
    Expr times(long factor) {
        return Exprs.multiply(Exprs.of(factor), numerator);
    }
}
