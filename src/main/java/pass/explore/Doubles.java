package pass.explore;

import static java.lang.Double.doubleToRawLongBits;
import static java.lang.Double.longBitsToDouble;

/**
 * The arithmetic of generated code on finite doubles, which it holds as their bits; the JIT compiler removes the
 * conversions. Public only because that code has a class loader of its own. Where there is no finite result, a method
 * throws {@link ArithmeticException}.
 */
public final class Doubles {
    private Doubles() {}

    /** The quotient of two integers. */
    public static long ratio(long numerator, long denominator) {
        return doubleToRawLongBits((double) numerator / denominator);
    }

    public static long add(long x, long y) {
        return finite(longBitsToDouble(x) + longBitsToDouble(y));
    }

    public static long mul(long x, long y) {
        return finite(longBitsToDouble(x) * longBitsToDouble(y));
    }

    public static long div(long x, long y) {
        return finite(longBitsToDouble(x) / longBitsToDouble(y));
    }

    public static long min(long x, long y) {
        return longBitsToDouble(x) <= longBitsToDouble(y) ? x : y;
    }

    public static long max(long x, long y) {
        return longBitsToDouble(x) >= longBitsToDouble(y) ? x : y;
    }

    public static long pow(long x, long y) {
        return finite(Math.pow(longBitsToDouble(x), longBitsToDouble(y)));
    }

    public static long log(long x, long base) {
        return div(finite(Math.log(longBitsToDouble(x))), finite(Math.log(longBitsToDouble(base))));
    }

    /** An integer with the sign of x - y. */
    public static long compare(long x, long y) {
        double difference = longBitsToDouble(x) - longBitsToDouble(y);
        return difference < 0 ? -1 : difference > 0 ? 1 : 0;
    }

    /** The floor as an integer, which must be less than {@code limit} in magnitude. */
    public static long floor(long x, long limit) {
        double floor = Math.floor(longBitsToDouble(x));
        if (Math.abs(floor) >= (double) limit) {
            throw new ArithmeticException();
        }
        return (long) floor;
    }

    static long finite(double value) {
        if (!Double.isFinite(value)) {
            throw new ArithmeticException();
        }
        return doubleToRawLongBits(value);
    }
}
