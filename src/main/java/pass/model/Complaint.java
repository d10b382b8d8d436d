package pass.model;

import java.util.List;

/**
 * A fault that the front end plants, such as an index out of bounds. To the engines and to PRISM it is {@code mod(n,
 * 0)}, so they need no operator for it; only the interpreter reads the message.
 *
 * @param problem with {@code {}} where the offending number goes
 */
public record Complaint(Span span, String problem) {
    /** An expression of this type that has no value, and blames the int {@code culprit}. */
    public Expr about(Expr culprit, Type type) {
        Expr fault = new Expr.Apply(Op.MOD, List.of(culprit, Exprs.of(0)), Type.INT, this);
        return type == Type.BOOL ? Exprs.eq(fault, Exprs.of(0)) : Exprs.widen(fault, type);
    }

    UndefinedException raise(Real culprit) {
        return new UndefinedException(problem.replace("{}", culprit.toString()), span);
    }
}
