package pass.abstraction;

import pass.model.Expr;
import pass.model.Exprs;
import pass.model.Rational;

/** A place on the number line: just above {@code value}, or just below it if strict. */
public record Cut(Rational value, boolean isStrict) implements Comparable<Cut> {
    static Cut above(long value) {
        return new Cut(Rational.of(value), false);
    }

    /** That {@code term} lies below this cut. */
    public Expr exceeds(Expr term) {
        return isStrict ? Exprs.lt(term, Exprs.of(value)) : Exprs.le(term, Exprs.of(value));
    }

    Cut shifted(Rational distance) {
        return new Cut(value.add(distance), isStrict);
    }

    @Override
    public int compareTo(Cut other) {
        int order = value.compareTo(other.value);
        return order != 0 ? order : Boolean.compare(other.isStrict, isStrict);
    }
}
