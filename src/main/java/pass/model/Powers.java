package pass.model;

import java.math.BigInteger;
import java.util.Objects;
import java.util.function.DoubleBinaryOperator;
import org.jspecify.annotations.Nullable;

/** Powers and logarithms: exact where the result is rational and of a sane size, enclosed otherwise. */
final class Powers {
    private static final int MAX_EXACT_BITS = 1 << 16;
    private static final int MAX_ROOT = 64;

    private Powers() {}

    static Real integerPower(Rational base, Rational exponent) {
        if (exponent.signum() < 0) {
            throw new UndefinedException("an integer has the negative exponent " + exponent);
        }
        Rational power = exactPower(base, exponent);
        if (power == null) {
            throw new UndefinedException("the integer " + base + "^" + exponent + " is too large");
        }
        return Real.of(power);
    }

    static Real power(Real base, Real exponent) {
        int sign = base.compare(Real.ZERO);
        if (sign == 0) {
            int exponentSign = exponent.compare(Real.ZERO);
            return exponentSign < 0 ? Real.ONE.divide(base) : exponentSign == 0 ? Real.ONE : Real.ZERO;
        } else if (sign < 0) {
            if (!exponent.isExact() || !exponent.lower().isInteger()) {
                throw new UndefinedException("a negative number has the fractional exponent " + exponent);
            }
            Real magnitude = power(base.negate(), exponent);
            return exponent.lower().numerator().testBit(0) ? magnitude.negate() : magnitude;
        }
        Rational exact = base.isExact() && exponent.isExact() ? exactPower(base.lower(), exponent.lower()) : null;
        return exact != null
                ? Real.of(exact)
                : enclose(base, exponent, Math::pow).max(Real.ZERO);
    }

    static Real log(Real value, Real base) {
        if (value.compare(Real.ZERO) <= 0 || base.compare(Real.ZERO) <= 0 || base.compare(Real.ONE) == 0) {
            throw new UndefinedException("log(" + value + ", " + base + ") is not defined");
        }
        Real enclosure = naturalLog(value).divide(naturalLog(base));
        for (int root = 1; root <= MAX_ROOT && value.isExact() && base.isExact(); root++) {
            Rational scale = Rational.of(root);
            Rational candidate = enclosure.upper().multiply(scale).floor().divide(scale);
            if (candidate.compareTo(enclosure.lower()) >= 0
                    && Objects.equals(value.lower(), exactPower(base.lower(), candidate))) {
                return Real.of(candidate);
            }
        }
        return enclosure;
    }

    private static Real naturalLog(Real value) {
        int bits = value.upper().numerator().bitLength()
                - value.upper().denominator().bitLength();
        if (Math.abs(bits) > Double.MAX_EXPONENT / 2) {
            // Near or past the ends of the doubles' range, a power of two is taken out first.
            Rational two = Rational.of(2);
            return naturalLog(value.divide(Real.of(two.pow(bits))))
                    .add(naturalLog(Real.of(two)).multiply(Real.of(Rational.of(bits))));
        }
        // Near 1, rounding the argument would lose most digits of the result.
        boolean nearOne = Math.abs(value.lower().approximate() - 1) < 0.5;
        return nearOne
                ? enclose(value.add(Real.ONE.negate()), Real.ONE, (x, unused) -> Math.log1p(x))
                : enclose(value, Real.ONE, (x, unused) -> Math.log(x));
    }

    private static @Nullable Rational exactPower(Rational base, Rational exponent) {
        if (base.isInteger() && base.numerator().abs().bitLength() <= 1 && exponent.isInteger()) {
            return base.pow(exponent.signum() == 0 ? 0 : exponent.numerator().testBit(0) ? 1 : 2);
        }
        if (exponent.numerator().bitLength() >= Integer.SIZE
                || exponent.denominator().bitLength() >= Byte.SIZE) {
            return null;
        }
        int times = exponent.numerator().intValue();
        int degree = exponent.denominator().intValue();
        BigInteger top = root(base.numerator(), degree);
        BigInteger bottom = root(base.denominator(), degree);
        boolean fits = Math.abs((long) times) * base.bitLength() <= MAX_EXACT_BITS;
        return top != null && bottom != null && fits ? Rational.of(top, bottom).pow(times) : null;
    }

    private static @Nullable BigInteger root(BigInteger value, int degree) {
        if (degree == 1) {
            return value;
        }
        BigInteger root = BigInteger.ZERO;
        for (int bit = value.bitLength() / degree; bit >= 0; bit--) {
            if (root.setBit(bit).pow(degree).compareTo(value) <= 0) {
                root = root.setBit(bit);
            }
        }
        return root.pow(degree).equals(value) ? root : null;
    }

    /** The function must be monotone in each argument and within one ulp, as Math promises of pow and log. */
    private static Real enclose(Real left, Real right, DoubleBinaryOperator function) {
        double least = Double.POSITIVE_INFINITY;
        double most = Double.NEGATIVE_INFINITY;
        for (double x : new double[] {left.lower().roundDown(), left.upper().roundUp()}) {
            for (double y :
                    new double[] {right.lower().roundDown(), right.upper().roundUp()}) {
                double value = function.applyAsDouble(x, y);
                least = Math.min(least, value - 2 * Math.ulp(value));
                most = Math.max(most, value + 2 * Math.ulp(value));
            }
        }
        if (!Double.isFinite(least) || !Double.isFinite(most)) {
            throw new UndefinedException("a power or logarithm of " + left + " is too large");
        }
        return new Real(Rational.exactly(least), Rational.exactly(most));
    }
}
