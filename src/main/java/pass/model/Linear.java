package pass.model;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * A numeric expression as a constant plus multiples of keys. A key is a variable, or whatever is not linear, such as
 * {@code mod(x, 8)}. Expressions that differ only in how they are multiplied out have the same form.
 */
public record Linear(SortedMap<Expr, Rational> coefficients, Rational constant) {
    private static final Comparator<Expr> BY_TEXT = Comparator.comparing(Expr::toString);

    public static Linear of(Expr expr) {
        SortedMap<Expr, Rational> coefficients = new TreeMap<>(BY_TEXT);
        Rational constant = collect(expr, Rational.ONE, coefficients);
        coefficients.values().removeIf(coefficient -> coefficient.signum() == 0);
        return new Linear(Collections.unmodifiableSortedMap(coefficients), constant);
    }

    /** A minimum or maximum as a choice between its first operand and the rest. */
    public static Expr asConditional(Expr.Apply extreme) {
        Expr first = extreme.arg(0);
        Expr rest = Exprs.apply(
                extreme.op(), extreme.args().subList(1, extreme.args().size()));
        return Exprs.ite(extreme.op() == Op.MIN ? Exprs.le(first, rest) : Exprs.le(rest, first), first, rest);
    }

    /** Adds {@code factor * expr} to the coefficients, and returns its constant. */
    private static Rational collect(Expr expr, Rational factor, Map<Expr, Rational> coefficients) {
        if (expr instanceof Expr.Literal literal) {
            return factor.multiply(literal.value());
        } else if (expr instanceof Expr.Apply apply) {
            List<Expr> args = apply.args();
            if (apply.op() == Op.ADD) {
                Rational constant = Rational.ZERO;
                for (Expr arg : args) {
                    constant = constant.add(collect(arg, factor, coefficients));
                }
                return constant;
            } else if (apply.op() == Op.MUL && args.get(0) instanceof Expr.Literal first) {
                Expr rest = Exprs.apply(Op.MUL, args.subList(1, args.size()));
                return collect(rest, factor.multiply(first.value()), coefficients);
            } else if (apply.op() == Op.DIV
                    && args.get(1) instanceof Expr.Literal divisor
                    && divisor.value().signum() != 0) {
                return collect(args.get(0), factor.divide(divisor.value()), coefficients);
            }
        }
        coefficients.merge(expr, factor, Rational::add);
        return Rational.ZERO;
    }

    public boolean isConstant() {
        return coefficients.isEmpty();
    }

    public boolean hasIntegerKeys() {
        return coefficients.keySet().stream().allMatch(key -> key.type() == Type.INT);
    }

    public Linear times(Rational factor) {
        SortedMap<Expr, Rational> scaled = new TreeMap<>(coefficients);
        scaled.replaceAll((key, coefficient) -> coefficient.multiply(factor));
        return new Linear(scaled, constant.multiply(factor));
    }

    public Linear withoutConstant() {
        return new Linear(coefficients, Rational.ZERO);
    }

    /** The least positive integer whose multiple of this form has no fractions. */
    public BigInteger commonDenominator() {
        BigInteger common = constant.denominator();
        for (Rational coefficient : coefficients.values()) {
            common = common.multiply(coefficient.denominator().divide(common.gcd(coefficient.denominator())));
        }
        return common;
    }

    /** What divides the coefficients into coprime integers of which the first is positive. There must be a key. */
    public Rational content() {
        Rational denominator = Rational.of(withoutConstant().commonDenominator());
        BigInteger divisor = BigInteger.ZERO;
        for (Rational coefficient : coefficients.values()) {
            divisor = divisor.gcd(coefficient.multiply(denominator).numerator());
        }
        Rational content = Rational.of(divisor).divide(denominator);
        return coefficients.values().iterator().next().signum() > 0 ? content : content.negate();
    }

    public Expr toExpr() {
        List<Expr> summands = new ArrayList<>();
        coefficients.forEach((key, coefficient) -> summands.add(Exprs.multiply(Exprs.of(coefficient), key)));
        summands.add(Exprs.of(constant));
        return Exprs.apply(Op.ADD, summands);
    }
}
