package pass.crosscheck;

import java.math.BigDecimal;
import org.apache.commons.numbers.fraction.BigFraction;

/** A rational number that is not negative, or infinity where the fraction is null. */
record Exact(BigFraction fraction) implements Comparable<Exact> {
    static final Exact INFINITY = new Exact(null);

    static Exact of(int numerator, int denominator) {
        return new Exact(BigFraction.of(numerator, denominator));
    }

    boolean isInfinite() {
        return fraction == null;
    }

    @Override
    public int compareTo(Exact other) {
        return isInfinite() || other.isInfinite()
                ? Boolean.compare(isInfinite(), other.isInfinite())
                : fraction.subtract(other.fraction).signum();
    }

    /** Compares with the very number that the double is. */
    int compareWith(double value) {
        if (Double.isInfinite(value)) {
            return value > 0 ? compareTo(INFINITY) : 1;
        }
        return isInfinite()
                ? 1
                : new BigDecimal(fraction.getNumerator().abs())
                        .compareTo(new BigDecimal(value)
                                .multiply(
                                        new BigDecimal(fraction.getDenominator().abs())));
    }

    double approximate() {
        return isInfinite() ? Double.POSITIVE_INFINITY : fraction.doubleValue();
    }

    @Override
    public String toString() {
        return isInfinite()
                ? "Infinity"
                : fraction.getNumerator().abs() + "/"
                        + fraction.getDenominator().abs();
    }
}
