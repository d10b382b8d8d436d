package pass.counter;

import java.math.BigInteger;
import pass.model.Bounds;
import pass.model.Rational;
import pass.model.Real;

/**
 * A number between two multiples of 2^-1280, with outward rounding. That is below the least double, with digits to spare
 * for what sixty squarings lose.
 */
record Fixed(BigInteger lower, BigInteger upper) {
    private static final int BITS = 1280;
    private static final BigInteger UNIT = BigInteger.ONE.shiftLeft(BITS);

    static final Fixed ZERO = of(0);
    static final Fixed ONE = of(1);

    static Fixed of(long value) {
        return of(BigInteger.valueOf(value));
    }

    static Fixed of(BigInteger value) {
        return new Fixed(value.shiftLeft(BITS), value.shiftLeft(BITS));
    }

    static Fixed of(Real value) {
        Rational unit = Rational.of(UNIT);
        return new Fixed(
                value.lower().multiply(unit).floor().numerator(),
                value.upper().multiply(unit).ceil().numerator());
    }

    static Fixed exactly(double value) {
        return of(Real.of(Rational.exactly(value)));
    }

    boolean isZero() {
        return lower.signum() == 0 && upper.signum() == 0;
    }

    Fixed add(Fixed other) {
        return new Fixed(lower.add(other.lower), upper.add(other.upper));
    }

    Fixed negate() {
        return new Fixed(upper.negate(), lower.negate());
    }

    Fixed subtract(Fixed other) {
        return add(other.negate());
    }

    Fixed multiply(Fixed other) {
        BigInteger least = lower.multiply(other.lower);
        BigInteger most = upper.multiply(other.upper);
        if (lower.signum() < 0 || other.lower.signum() < 0) {
            BigInteger a = lower.multiply(other.upper);
            BigInteger b = upper.multiply(other.lower);
            BigInteger top = least.max(most).max(a.max(b));
            least = least.min(most).min(a.min(b));
            most = top;
        }
        return new Fixed(least.shiftRight(BITS), most.negate().shiftRight(BITS).negate());
    }

    /** Of a number whose lower end is positive. */
    Fixed reciprocal() {
        BigInteger square = UNIT.shiftLeft(BITS);
        return new Fixed(
                square.divide(upper), square.add(lower).subtract(BigInteger.ONE).divide(lower));
    }

    Fixed hull(Fixed other) {
        return new Fixed(lower.min(other.lower), upper.max(other.upper));
    }

    /** From minus this number's greatest magnitude to plus it. */
    Fixed symmetric() {
        return hull(negate());
    }

    /** For a number known to be a probability. */
    Real toProbability() {
        return new Real(Rational.of(lower.max(BigInteger.ZERO), UNIT), Rational.of(upper.min(UNIT), UNIT));
    }

    Bounds toBounds() {
        return Bounds.of(new Real(Rational.of(lower, UNIT), Rational.of(upper, UNIT)));
    }

    /** Whether the upper end is below {@code 2^-bits} times the magnitude of another number, or below any double. */
    boolean isNegligibleBeside(Fixed scale, int bits) {
        int belowDoubles = BITS - 1100;
        return upper.signum() <= 0
                || upper.bitLength()
                        <= Math.max(belowDoubles, scale.symmetric().upper.bitLength() - bits);
    }

    Fixed width() {
        return subtract(this);
    }
}
