package pass.smt;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import pass.model.Expr;
import pass.model.Exprs;
import pass.model.Op;
import pass.model.Rational;
import pass.model.Type;
import pass.model.Valuation;
import pass.model.Variable;

/** Seeded expressions that always have a value, and a box that is small enough to try every point of. */
final class RandomTerms {
    static final Variable X = new Variable("x", Type.INT, null);
    static final Variable Y = new Variable("y", Type.INT, null);
    static final Variable R = new Variable("r", Type.REAL, null);
    private static final List<Rational> REALS = List.of(Rational.of(-3, 2), Rational.of(1, 3), Rational.of(2));
    static final Expr BOX = Exprs.and(
            within(X, -3, 3),
            within(Y, -2, 2),
            Exprs.or(REALS.stream().map(value -> Exprs.eq(R, Exprs.of(value))).toList()));

    private final Random random;
    private final List<Variable> variables;
    private final boolean isLinear;

    RandomTerms(Random random, List<Variable> variables, boolean isLinear) {
        this.random = random;
        this.variables = variables;
        this.isLinear = isLinear;
    }

    static Expr within(Expr value, int low, int high) {
        return Exprs.and(Exprs.le(Exprs.of(low), value), Exprs.le(value, Exprs.of(high)));
    }

    static List<Valuation> points() {
        List<Valuation> points = new ArrayList<>();
        for (int x = -3; x <= 3; x++) {
            for (int y = -2; y <= 2; y++) {
                for (Rational r : REALS) {
                    points.add(Valuation.of(Map.of(X, Rational.of(x), Y, Rational.of(y), R, r)));
                }
            }
        }
        return points;
    }

    Expr condition(int depth) {
        return switch (random.nextInt(depth <= 1 ? 3 : 7)) {
            case 0 -> Exprs.le(number(depth - 1), number(depth - 1));
            case 1 -> Exprs.lt(number(depth - 1), number(depth - 1));
            case 2 -> Exprs.eq(number(depth - 1), number(depth - 1));
            case 3 -> Exprs.not(condition(depth - 1));
            case 4 -> Exprs.and(condition(depth - 1), condition(depth - 1));
            case 5 -> Exprs.or(condition(depth - 1), condition(depth - 1));
            default -> Exprs.eq(condition(depth - 1), condition(depth - 1));
        };
    }

    Expr number(int depth) {
        if (depth <= 0) {
            return random.nextInt(4) == 0 ? constant() : variables.get(random.nextInt(variables.size()));
        }
        Expr operand = number(depth - 1);
        return switch (random.nextInt(isLinear ? 8 : 11)) {
            case 0, 1 -> Exprs.add(operand, number(depth - 1));
            case 2 -> Exprs.multiply(constant(), operand);
            case 3 -> Exprs.apply(Op.DIV, operand, positive());
            case 4 -> Exprs.apply(Op.FLOOR, Exprs.apply(Op.DIV, operand, positive()));
            case 5 -> Exprs.apply(Op.MOD, Exprs.apply(Op.FLOOR, operand), positive());
            case 6 -> Exprs.apply(random.nextBoolean() ? Op.MIN : Op.MAX, operand, number(depth - 1));
            case 7 -> Exprs.ite(condition(depth - 1), operand, number(depth - 1));
            case 8 -> Exprs.multiply(operand, number(0));
            case 9 -> Exprs.apply(Op.DIV, operand, Exprs.add(X, Exprs.of(4)));
            default -> Exprs.apply(Op.MOD, Exprs.apply(Op.POW, X, Exprs.of(2)), Exprs.add(Y, Exprs.of(3)));
        };
    }

    private Expr constant() {
        return Exprs.of(random.nextInt(-3, 4));
    }

    private Expr positive() {
        return Exprs.of(random.nextInt(2, 5));
    }
}
