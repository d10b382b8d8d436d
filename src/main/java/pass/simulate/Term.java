package pass.simulate;

import pass.model.Expr;
import pass.model.Span;

/**
 * A compiled expression, which a {@link Cursor} evaluates.
 *
 * @param routine the number of its code, or {@link #CONSTANT}
 * @param bits the value of a constant
 */
record Term(Expr expr, Span span, int routine, long bits) {
    static final int CONSTANT = -1;

    boolean isConstant() {
        return routine == CONSTANT;
    }
}
