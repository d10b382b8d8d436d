package pass.model;

/** Writes expressions as PRISM text that reads back with the same meaning. */
final class ExprPrinter {
    private ExprPrinter() {}

    static String print(Expr expr) {
        if (expr instanceof Expr.Literal literal) {
            return literal.type() == Type.BOOL ? String.valueOf(literal.equals(Expr.TRUE)) : literal.value().toString();
        }
        return expr instanceof Expr.Apply apply ? apply.op() + apply.args().toString() : expr.toString();
    }
}
