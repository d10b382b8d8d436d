package pass.model;

import java.util.List;

/**
 * A fault that the front end plants, such as an index out of bounds. To the engines and to PRISM it is {@code mod(n,
 * 0)}, so they need no operator for it; only the interpreter reads the message.
 *
 * @param problem with {@code {}} where the offending number goes
 */
public record Complaint(Span span, String problem) {
    /** A condition that has no value, and blames the int {@code culprit}. */
    public Expr about(Expr culprit) {
        return Exprs.eq(remainder(culprit), Exprs.of(0));
    }

    /** Has the type and the range of {@code like}, which PRISM's symbolic engines check even where no run comes. */
    public static Expr spoil(Expr like, Expr fault) {
        return Exprs.ite(fault, like, like);
    }

    Expr remainder(Expr culprit) {
        return new Expr.Apply(Op.MOD, List.of(culprit, Exprs.of(0)), Type.INT, this);
    }

    UndefinedException raise(Real culprit) {
        return new UndefinedException(problem.replace("{}", culprit.toString()), span);
    }
}
