package pass.solve;

/** Outward rounding of what was computed with rounding to nearest. */
final class Rounding {
    /** Twice the relative error of one operation. */
    static final double ULP = 0x1p-52;

    private Rounding() {}

    /** A bound on the relative error of a sum of products, with room for the operation that applies it. */
    static double ofSum(long terms) {
        return (terms + 1) * ULP;
    }

    /** A number below {@code value - error}, by enough to cover any underflow too. */
    static double below(double value, double error) {
        double result = value - (error + Double.MIN_NORMAL);
        return result < Double.POSITIVE_INFINITY ? result : Double.NEGATIVE_INFINITY;
    }

    static double above(double value, double error) {
        return -below(-value, error);
    }

    /** At most {@code value / divisor}, for every positive divisor between the two. */
    static double quotientBelow(double value, double leastDivisor, double mostDivisor) {
        return Math.nextDown(value / (value >= 0 ? mostDivisor : Math.max(0, leastDivisor)));
    }
}
