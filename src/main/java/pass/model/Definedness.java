package pass.model;

import java.util.ArrayList;
import java.util.List;
import pass.model.Expr.Apply;

/** When an expression has a value, short-circuiting included. */
public final class Definedness {
    private static final Expr ZERO = Exprs.of(0);

    private Definedness() {}

    /** The condition under which evaluating {@code expr} meets no fault; {@link Expr#TRUE} if it never does. */
    public static Expr of(Expr expr) {
        if (!(expr instanceof Apply apply)) {
            return Expr.TRUE;
        }
        List<Expr> operands = new ArrayList<>();
        for (Expr arg : apply.args()) {
            operands.add(of(arg));
        }
        return switch (apply.op()) {
            case AND, OR -> shortCircuit(apply, operands);
            case ITE -> Exprs.and(
                    operands.get(0),
                    unless(Exprs.not(apply.arg(0)), operands.get(1)),
                    unless(apply.arg(0), operands.get(2)));
            default -> Exprs.and(Exprs.and(operands), domain(apply));
        };
    }

    private static Expr shortCircuit(Apply junction, List<Expr> operands) {
        Expr rest = Expr.TRUE;
        for (int i = operands.size() - 1; i >= 0; i--) {
            Expr decides = junction.op() == Op.AND ? Exprs.not(junction.arg(i)) : junction.arg(i);
            rest = Exprs.and(operands.get(i), unless(decides, rest));
        }
        return rest;
    }

    private static Expr unless(Expr skipped, Expr condition) {
        return condition.equals(Expr.TRUE) ? condition : Exprs.or(skipped, condition);
    }

    private static Expr domain(Apply apply) {
        return switch (apply.op()) {
            case DIV -> Exprs.not(Exprs.eq(apply.arg(1), ZERO));
            case MOD -> Exprs.lt(ZERO, apply.arg(1));
            case POW -> apply.type() == Type.INT ? Exprs.le(ZERO, apply.arg(1)) : realPower(apply.arg(0), apply.arg(1));
            case LOG -> Exprs.and(
                    Exprs.lt(ZERO, apply.arg(0)),
                    Exprs.lt(ZERO, apply.arg(1)),
                    Exprs.not(Exprs.eq(apply.arg(1), Exprs.of(1))));
            default -> Expr.TRUE;
        };
    }

    private static Expr realPower(Expr base, Expr exponent) {
        Expr whole = exponent.type() == Type.INT ? Expr.TRUE : Exprs.eq(Exprs.apply(Op.FLOOR, exponent), exponent);
        return Exprs.and(
                unless(Exprs.le(ZERO, exponent), Exprs.not(Exprs.eq(base, ZERO))),
                unless(Exprs.le(ZERO, base), whole));
    }
}
