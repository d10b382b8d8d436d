package pass.model;

import java.util.ArrayList;
import java.util.List;
import pass.model.Expr.Apply;

/** Removes the checks for a {@link Complaint} that cannot fail, such as that of q[n-1] in {@code n>0 & q[n-1]=0}. */
public final class Checks {
    /** Each premise copies the box, so only the first operands of a long junction serve as premises. */
    private static final int MOST_PREMISES = 64;

    private Checks() {}

    public static boolean occurIn(Expr expr) {
        return expr instanceof Apply apply && apply.hasCheck();
    }

    /** An expression with the same values and faults wherever the premise holds and variables are in their ranges. */
    public static Expr discharge(Expr expr, Expr premise) {
        Box box = occurIn(expr) ? new Box().assume(premise) : null;
        return box == null ? expr : discharge(expr, box);
    }

    /** With a variable as every culprit: PRISM evaluates {@code mod(3, 0)} as it loads, wherever that stands. */
    public static Expr blaming(Variable variable, Expr expr) {
        if (!(expr instanceof Apply apply) || !apply.hasCheck()) {
            return expr;
        } else if (apply.complaint() != null && apply.isConstant()) {
            return apply.with(List.of(
                    variable.type() == Type.BOOL
                            ? Exprs.ite(variable, Exprs.of(1), Exprs.of(0))
                            : Exprs.apply(Op.FLOOR, variable)));
        }
        return apply.with(
                apply.args().stream().map(arg -> blaming(variable, arg)).toList());
    }

    private static Expr discharge(Expr expr, Box box) {
        if (!(expr instanceof Apply apply) || !apply.hasCheck()) {
            return expr;
        } else if (apply.op() == Op.ITE) {
            return conditional(apply, box);
        }
        boolean isJunction = apply.op() == Op.AND || apply.op() == Op.OR;
        List<Expr> args = new ArrayList<>();
        Box known = box;
        for (int i = 0; known != null && i < apply.args().size(); i++) {
            Expr arg = discharge(apply.arg(i), known);
            args.add(arg);
            if (isJunction && i < MOST_PREMISES) {
                known = known.assume(apply.op() == Op.AND ? arg : Exprs.not(arg));
            }
        }
        return apply.with(args);
    }

    private static Expr conditional(Apply apply, Box box) {
        Expr condition = discharge(apply.arg(0), box);
        Box holds = box.assume(condition);
        Box fails = box.assume(Exprs.not(condition));
        Expr then = holds == null ? apply.arg(1) : discharge(apply.arg(1), holds);
        Expr otherwise = fails == null ? apply.arg(2) : discharge(apply.arg(2), fails);
        boolean isDecided = (holds == null || fails == null) && box.isDefined(condition);
        return Exprs.ite(isDecided ? Exprs.of(fails == null) : condition, then, otherwise);
    }
}
