package pass.model;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** An exact fraction with a positive denominator, and its outward rounding to doubles. */
public final class Rational implements Comparable<Rational> {
    public static final Rational ZERO = of(0);
    public static final Rational ONE = of(1);

    private final BigFraction fraction;

    private Rational(BigFraction fraction) {
        // BigFraction keeps a sign on either side of the bar.
        this.fraction = fraction.getDenominator().signum() > 0
                ? fraction
                : BigFraction.of(
                        fraction.getNumerator().negate(),
                        fraction.getDenominator().negate());
    }

    public static Rational of(long value) {
        return new Rational(BigFraction.of(value));
    }

    public static Rational of(long numerator, long denominator) {
        return new Rational(BigFraction.of(numerator, denominator));
    }

    public static Rational of(BigInteger value) {
        return new Rational(BigFraction.of(value));
    }

    public static Rational of(BigInteger numerator, BigInteger denominator) {
        return new Rational(BigFraction.of(numerator, denominator));
    }

    public static Rational of(BigDecimal value) {
        BigInteger power = BigInteger.TEN.pow(Math.abs(value.scale()));
        return value.scale() > 0
                ? of(value.unscaledValue(), power)
                : of(value.unscaledValue().multiply(power));
    }

    /** The very number that a finite double stands for. */
    public static Rational exactly(double value) {
        return new Rational(BigFraction.from(value));
    }

    public BigInteger numerator() {
        return fraction.getNumerator();
    }

    public BigInteger denominator() {
        return fraction.getDenominator();
    }

    public Rational add(Rational other) {
        return new Rational(fraction.add(other.fraction));
    }

    public Rational subtract(Rational other) {
        return new Rational(fraction.subtract(other.fraction));
    }

    public Rational multiply(Rational other) {
        return new Rational(fraction.multiply(other.fraction));
    }

    public Rational divide(Rational other) {
        return new Rational(fraction.divide(other.fraction));
    }

    public Rational pow(int exponent) {
        return new Rational(fraction.pow(exponent));
    }

    public Rational negate() {
        return new Rational(fraction.negate());
    }

    public Rational abs() {
        return signum() < 0 ? negate() : this;
    }

    public Rational min(Rational other) {
        return compareTo(other) <= 0 ? this : other;
    }

    public Rational max(Rational other) {
        return compareTo(other) >= 0 ? this : other;
    }

    public Rational floor() {
        return isInteger()
                ? this
                : of(numerator().subtract(numerator().mod(denominator())).divide(denominator()));
    }

    public Rational ceil() {
        return negate().floor().negate();
    }

    public int signum() {
        return numerator().signum();
    }

    public boolean isInteger() {
        return denominator().equals(BigInteger.ONE);
    }

    public boolean isLong() {
        return isInteger() && numerator().bitLength() < Long.SIZE;
    }

    /** Throws {@link ArithmeticException} unless {@link #isLong}. */
    public long toLong() {
        if (!isInteger()) {
            throw new ArithmeticException(this + " is not an integer");
        }
        return numerator().longValueExact();
    }

    /** The bits it takes to write this number down. */
    public int bitLength() {
        return numerator().bitLength() + denominator().bitLength();
    }

    /** The greatest double that is not above this number. */
    public double roundDown() {
        if (numerator().bitLength() <= 53 && denominator().bitLength() <= 53) {
            // Both are doubles, so the quotient is rounded once, and the remainder tells which way.
            double top = (double) numerator().longValue();
            double bottom = (double) denominator().longValue();
            double quotient = top / bottom;
            return Math.fma(quotient, bottom, -top) > 0 ? Math.nextDown(quotient) : quotient + 0.0;
        }
        double guess = Math.max(-Double.MAX_VALUE, Math.min(Double.MAX_VALUE, approximate()));
        while (guess < Double.MAX_VALUE && exactly(Math.nextUp(guess)).compareTo(this) <= 0) {
            guess = Math.nextUp(guess);
        }
        while (Double.isFinite(guess) && exactly(guess).compareTo(this) > 0) {
            guess = Math.nextDown(guess);
        }
        return guess + 0.0;
    }

    /** The least double that is not below this number. */
    public double roundUp() {
        return 0.0 - negate().roundDown();
    }

    /** A double within a few units in the last place. */
    public double approximate() {
        return numerator().bitLength() < Long.SIZE && denominator().bitLength() < Long.SIZE
                ? numerator().doubleValue() / denominator().doubleValue()
                : toDecimal(new MathContext(20, RoundingMode.HALF_EVEN)).doubleValue();
    }

    public BigDecimal toDecimal(MathContext precision) {
        return new BigDecimal(numerator()).divide(new BigDecimal(denominator()), precision);
    }

    @Override
    public int compareTo(Rational other) {
        return denominator().equals(other.denominator())
                ? numerator().compareTo(other.numerator())
                : numerator()
                        .multiply(other.denominator())
                        .compareTo(other.numerator().multiply(denominator()));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Rational that
                && numerator().equals(that.numerator())
                && denominator().equals(that.denominator());
    }

    @Override
    public int hashCode() {
        return 0x9E3779B1 * numerator().hashCode() + denominator().hashCode();
    }

    /** A decimal where one is exact, else a quotient; either reads back as the same number. */
    @Override
    public String toString() {
        BigInteger odd = denominator().shiftRight(denominator().getLowestSetBit());
        boolean terminates = BigInteger.valueOf(5).pow(odd.bitLength()).mod(odd).signum() == 0;
        return terminates ? toDecimal(MathContext.UNLIMITED).toPlainString() : numerator() + "/" + denominator();
    }
}
