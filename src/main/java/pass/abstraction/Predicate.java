package pass.abstraction;

import java.util.Set;
import java.util.function.Function;
import pass.model.Expr;
import pass.model.Exprs;
import pass.model.Linear;
import pass.model.Rational;
import pass.model.Type;

/**
 * That a term lies below a cut. The term is a sum with coprime coefficients and no constant, and the cut of an integer
 * term is whole and not strict, so that each linear comparison and its negation have one spelling.
 */
public record Predicate(Expr term, Cut cut) {
    /** The predicates that a condition is made of. */
    public static Set<Predicate> atomsOf(Expr condition) {
        return Atoms.of(condition, Set.of());
    }

    /** Writes {@code difference <= 0}, or {@code < 0}, with a predicate that {@code write} turns into a condition. */
    static Expr compare(Linear difference, boolean isStrict, Function<Predicate, Expr> write) {
        Rational content = difference.content();
        Expr term = termOf(difference);
        Rational bound = difference.constant().negate().divide(content);
        boolean isFlipped = content.signum() < 0;
        Cut cut = new Cut(bound, isStrict != isFlipped);
        if (term.type() == Type.INT) {
            cut = new Cut(cut.isStrict() ? bound.ceil().subtract(Rational.ONE) : bound.floor(), false);
        }
        Expr written = write.apply(new Predicate(term, cut));
        return isFlipped ? Exprs.not(written) : written;
    }

    /** The term of which a form that is not constant is a multiple, but for its constant. */
    static Expr termOf(Linear form) {
        return form.withoutConstant().times(Rational.ONE.divide(form.content())).toExpr();
    }

    public Expr toExpr() {
        return cut.exceeds(term);
    }

    @Override
    public String toString() {
        return toExpr().toString();
    }
}
