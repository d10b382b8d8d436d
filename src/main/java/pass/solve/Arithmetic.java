package pass.solve;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import org.apache.commons.numbers.core.DD;
import pass.model.GaveUpException;
import pass.model.Rational;

/** Numbers with more digits than a double. */
interface Arithmetic<T> {
    T of(double value);

    T add(T left, T right);

    T subtract(T left, T right);

    T multiply(T left, T right);

    T divide(T left, T right);

    /** False if either is not a number. */
    boolean isLess(T left, T right);

    /** Within two units in the last place. */
    double toDouble(T value);

    /** A bound on the relative error of one operation. */
    T error();

    /** A bound on what underflow adds to the error of a row. */
    T underflow();

    /** The work of one operation on this number, in steps of a {@link Meter}. */
    int cost(T value);

    /** Pairs of doubles: about 31 digits, and fast. */
    final class DoubleDouble implements Arithmetic<DD> {
        @Override
        public DD of(double value) {
            return DD.of(value);
        }

        @Override
        public DD add(DD left, DD right) {
            return left.add(right);
        }

        @Override
        public DD subtract(DD left, DD right) {
            return left.subtract(right);
        }

        @Override
        public DD multiply(DD left, DD right) {
            return left.multiply(right);
        }

        @Override
        public DD divide(DD left, DD right) {
            return left.divide(right);
        }

        @Override
        public boolean isLess(DD left, DD right) {
            return left.subtract(right).doubleValue() < 0;
        }

        @Override
        public double toDouble(DD value) {
            return value.doubleValue();
        }

        @Override
        public DD error() {
            // The library promises 4 * 2^-106.
            return DD.of(0x1p-102);
        }

        @Override
        public DD underflow() {
            return DD.of(Double.MIN_NORMAL);
        }

        @Override
        public int cost(DD value) {
            return 16;
        }
    }

    /** Decimals of a fixed length, which neither overflow nor underflow. */
    final class Decimals implements Arithmetic<BigDecimal> {
        private final MathContext digits;

        Decimals(int digits) {
            this.digits = new MathContext(digits);
        }

        @Override
        public BigDecimal of(double value) {
            return new BigDecimal(value, digits);
        }

        @Override
        public BigDecimal add(BigDecimal left, BigDecimal right) {
            return left.add(right, digits);
        }

        @Override
        public BigDecimal subtract(BigDecimal left, BigDecimal right) {
            return left.subtract(right, digits);
        }

        @Override
        public BigDecimal multiply(BigDecimal left, BigDecimal right) {
            return left.multiply(right, digits);
        }

        @Override
        public BigDecimal divide(BigDecimal left, BigDecimal right) {
            // Dividing to a precision would strip the zeros of an exact quotient one by one, in quadratic time.
            int magnitude = left.precision() - left.scale() - right.precision() + right.scale();
            int scale = digits.getPrecision() + 1 - magnitude;
            return left.signum() == 0 ? BigDecimal.ZERO : left.divide(right, scale, RoundingMode.HALF_EVEN);
        }

        @Override
        public boolean isLess(BigDecimal left, BigDecimal right) {
            return left.compareTo(right) < 0;
        }

        @Override
        public double toDouble(BigDecimal value) {
            return value.round(new MathContext(18)).doubleValue();
        }

        @Override
        public BigDecimal error() {
            return BigDecimal.ONE.scaleByPowerOfTen(1 - digits.getPrecision());
        }

        @Override
        public BigDecimal underflow() {
            // Not 0, so that a value of 0 has some slack too.
            return BigDecimal.ONE.scaleByPowerOfTen(-320 - digits.getPrecision());
        }

        @Override
        public int cost(BigDecimal value) {
            return 8 * digits.getPrecision();
        }
    }

    /** Exact, as long as the numbers stay of a size that can be handled. */
    final class Rationals implements Arithmetic<Rational> {
        private static final int MOST_BITS = 1 << 16;

        @Override
        public Rational of(double value) {
            return Rational.exactly(value);
        }

        @Override
        public Rational add(Rational left, Rational right) {
            return left.add(right);
        }

        @Override
        public Rational subtract(Rational left, Rational right) {
            return left.subtract(right);
        }

        @Override
        public Rational multiply(Rational left, Rational right) {
            if (left.bitLength() + right.bitLength() > MOST_BITS) {
                throw new GaveUpException("the exact values have too many digits");
            }
            return left.multiply(right);
        }

        @Override
        public Rational divide(Rational left, Rational right) {
            return left.divide(right);
        }

        @Override
        public boolean isLess(Rational left, Rational right) {
            return left.compareTo(right) < 0;
        }

        @Override
        public double toDouble(Rational value) {
            return value.roundDown();
        }

        @Override
        public Rational error() {
            return Rational.ZERO;
        }

        @Override
        public Rational underflow() {
            return Rational.ZERO;
        }

        @Override
        public int cost(Rational value) {
            int words = 8 + value.bitLength() / Integer.SIZE;
            return 4 * words * words;
        }
    }
}
