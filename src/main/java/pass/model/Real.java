package pass.model;

import java.util.function.BinaryOperator;

/** A real number between two rationals. They are equal unless an irrational power or logarithm went into it. */
public record Real(Rational lower, Rational upper) {
    public static final Real ZERO = of(Rational.ZERO);
    public static final Real ONE = of(Rational.ONE);

    public static Real of(Rational value) {
        return new Real(value, value);
    }

    public boolean isExact() {
        return lower.equals(upper);
    }

    public Rational exact() {
        if (!isExact()) {
            throw new UndefinedException("an exact number is needed, but " + this + " is only known approximately");
        }
        return lower;
    }

    public Real add(Real other) {
        return isExact() && other.isExact()
                ? of(lower.add(other.lower))
                : new Real(lower.add(other.lower), upper.add(other.upper));
    }

    public Real negate() {
        return new Real(upper.negate(), lower.negate());
    }

    public Real multiply(Real other) {
        return corners(other, Rational::multiply);
    }

    public Real divide(Real other) {
        if (other.compare(ZERO) == 0) {
            throw new UndefinedException("division by zero");
        }
        return corners(other, Rational::divide);
    }

    public Real min(Real other) {
        return new Real(lower.min(other.lower), upper.min(other.upper));
    }

    public Real max(Real other) {
        return new Real(lower.max(other.lower), upper.max(other.upper));
    }

    public Real floor() {
        if (!lower.floor().equals(upper.floor())) {
            throw new UndefinedException(this + " is too close to an integer to be rounded with certainty");
        }
        return of(lower.floor());
    }

    /** As {@link Comparable#compareTo}; refuses to guess where the enclosures overlap. */
    public int compare(Real other) {
        if (isExact() && other.isExact()) {
            return lower.compareTo(other.lower);
        } else if (upper.compareTo(other.lower) < 0) {
            return -1;
        } else if (lower.compareTo(other.upper) > 0) {
            return 1;
        }
        throw new UndefinedException(this + " and " + other + " are too close to be compared with certainty");
    }

    private Real corners(Real other, BinaryOperator<Rational> monotone) {
        Rational a = monotone.apply(lower, other.lower);
        if (isExact() && other.isExact()) {
            return of(a);
        }
        Rational b = monotone.apply(lower, other.upper);
        Rational c = monotone.apply(upper, other.lower);
        Rational d = monotone.apply(upper, other.upper);
        return new Real(a.min(b).min(c.min(d)), a.max(b).max(c.max(d)));
    }

    // Written out because a record's own take tens of milliseconds to link.
    @Override
    public boolean equals(Object other) {
        return other instanceof Real that && lower.equals(that.lower) && upper.equals(that.upper);
    }

    @Override
    public int hashCode() {
        return lower.hashCode();
    }

    @Override
    public String toString() {
        return isExact() ? lower.toString() : "~" + lower.approximate();
    }
}
