package pass.model;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Objects;
import org.apache.commons.numbers.core.ArithmeticUtils;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** An exact fraction with a positive denominator, and its outward rounding to doubles. */
public final class Rational implements Comparable<Rational> {
    public static final Rational ZERO = of(0);
    public static final Rational ONE = of(1);

    /** A fraction whose two parts have at most so many bits is kept in longs, so each number has one form. */
    private static final int SMALL_BITS = 62;

    private final long top;
    private final long bottom;
    /** Present for the others. Models have millions of small fractions, which would take ten times the memory. */
    private final @Nullable BigFraction big;

    private Rational(long top, long bottom, @Nullable BigFraction big) {
        this.top = top;
        this.bottom = bottom;
        this.big = big;
    }

    private static Rational of(BigFraction fraction) {
        // BigFraction keeps a sign on either side of the bar.
        boolean isFlipped = fraction.getDenominator().signum() < 0;
        BigInteger top = isFlipped ? fraction.getNumerator().negate() : fraction.getNumerator();
        BigInteger bottom = fraction.getDenominator().abs();
        return top.abs().bitLength() <= SMALL_BITS && bottom.bitLength() <= SMALL_BITS
                ? new Rational(top.longValue(), bottom.longValue(), null)
                : new Rational(0, 0, isFlipped ? BigFraction.of(top, bottom) : fraction);
    }

    public static Rational of(long value) {
        return of(value, 1);
    }

    public static Rational of(long numerator, long denominator) {
        if (denominator <= 0 || Math.max(bits(numerator), bits(denominator)) > SMALL_BITS) {
            return of(BigFraction.of(numerator, denominator));
        }
        long divisor = denominator == 1 ? 1 : ArithmeticUtils.gcd(numerator, denominator);
        return divisor == 1
                ? new Rational(numerator, denominator, null)
                : new Rational(numerator / divisor, denominator / divisor, null);
    }

    public static Rational of(BigInteger value) {
        return of(BigFraction.of(value));
    }

    public static Rational of(BigInteger numerator, BigInteger denominator) {
        return of(BigFraction.of(numerator, denominator));
    }

    public static Rational of(BigDecimal value) {
        BigInteger power = BigInteger.TEN.pow(Math.abs(value.scale()));
        return value.scale() > 0
                ? of(value.unscaledValue(), power)
                : of(value.unscaledValue().multiply(power));
    }

    /** The very number that a finite double stands for. */
    public static Rational exactly(double value) {
        return of(BigFraction.from(value));
    }

    public BigInteger numerator() {
        return big == null ? BigInteger.valueOf(top) : big.getNumerator();
    }

    public BigInteger denominator() {
        return big == null ? BigInteger.valueOf(bottom) : big.getDenominator();
    }

    public Rational add(Rational other) {
        return crossesInLongs(other) && fit(bottom, other.bottom)
                ? of(top * other.bottom + other.top * bottom, bottom * other.bottom)
                : of(fraction().add(other.fraction()));
    }

    public Rational subtract(Rational other) {
        return add(other.negate());
    }

    public Rational multiply(Rational other) {
        return big == null && other.big == null && fit(top, other.top) && fit(bottom, other.bottom)
                ? of(top * other.top, bottom * other.bottom)
                : of(fraction().multiply(other.fraction()));
    }

    public Rational divide(Rational other) {
        return crossesInLongs(other) && other.top > 0
                ? of(top * other.bottom, bottom * other.top)
                : of(fraction().divide(other.fraction()));
    }

    public Rational pow(int exponent) {
        return of(fraction().pow(exponent));
    }

    public Rational negate() {
        return big == null ? new Rational(-top, bottom, null) : of(big.negate());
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
        return big == null ? Long.signum(top) : big.signum();
    }

    public boolean isInteger() {
        return big == null ? bottom == 1 : big.getDenominator().equals(BigInteger.ONE);
    }

    public boolean isLong() {
        return isInteger() && (big == null || numerator().bitLength() < Long.SIZE);
    }

    /** Throws {@link ArithmeticException} unless {@link #isLong}. */
    public long toLong() {
        if (!isInteger()) {
            throw new ArithmeticException(this + " is not an integer");
        }
        return big == null ? top : numerator().longValueExact();
    }

    /** The bits it takes to write this number down. */
    public int bitLength() {
        return numerator().bitLength() + denominator().bitLength();
    }

    /** The greatest double that is not above this number. */
    public double roundDown() {
        if (big == null && bits(top) <= 53 && bits(bottom) <= 53) {
            // Both are doubles, so the quotient is rounded once, and the remainder tells which way.
            double quotient = (double) top / (double) bottom;
            return Math.fma(quotient, (double) bottom, (double) -top) > 0 ? Math.nextDown(quotient) : quotient + 0.0;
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
        if (crossesInLongs(other)) {
            return Long.compare(top * other.bottom, other.top * bottom);
        }
        return denominator().equals(other.denominator())
                ? numerator().compareTo(other.numerator())
                : numerator()
                        .multiply(other.denominator())
                        .compareTo(other.numerator().multiply(denominator()));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Rational that
                && top == that.top
                && bottom == that.bottom
                && Objects.equals(big, that.big);
    }

    @Override
    public int hashCode() {
        return big != null ? big.hashCode() : Long.hashCode((top * 0x9E3779B97F4A7C15L + bottom) * 0x9E3779B97F4A7C15L);
    }

    /** A decimal where one is exact, else a quotient; either reads back as the same number. */
    @Override
    public String toString() {
        BigInteger odd = denominator().shiftRight(denominator().getLowestSetBit());
        boolean terminates = BigInteger.valueOf(5).pow(odd.bitLength()).mod(odd).signum() == 0;
        return terminates ? toDecimal(MathContext.UNLIMITED).toPlainString() : numerator() + "/" + denominator();
    }

    private BigFraction fraction() {
        return big != null ? big : BigFraction.of(top, bottom);
    }

    /** Whether each numerator times the other denominator is small. Two such products add up without overflow. */
    private boolean crossesInLongs(Rational other) {
        return big == null && other.big == null && fit(top, other.bottom) && fit(other.top, bottom);
    }

    private static boolean fit(long factor, long other) {
        return bits(factor) + bits(other) <= SMALL_BITS;
    }

    /** Of the magnitude; 64 for the least long. */
    private static int bits(long value) {
        return Long.SIZE - Long.numberOfLeadingZeros(value < 0 ? -value : value);
    }
}
