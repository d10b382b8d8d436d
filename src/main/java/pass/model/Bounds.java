package pass.model;

/** An interval that holds a true value. Either end may be infinite. */
public record Bounds(double lower, double upper) {
    public static Bounds exactly(double value) {
        return new Bounds(value, value);
    }

    public static Bounds of(Real value) {
        return new Bounds(value.lower().roundDown(), value.upper().roundUp());
    }

    /** What two enclosures of one value say together. */
    public Bounds intersect(Bounds other) {
        return new Bounds(Math.max(lower, other.lower), Math.min(upper, other.upper));
    }

    /** Encloses both values. */
    public Bounds hull(Bounds other) {
        return new Bounds(Math.min(lower, other.lower), Math.max(upper, other.upper));
    }

    /** Encloses the lesser or the greater of two values. */
    public Bounds extreme(Direction direction, Bounds other) {
        return direction == Direction.MIN
                ? new Bounds(Math.min(lower, other.lower), Math.min(upper, other.upper))
                : new Bounds(Math.max(lower, other.lower), Math.max(upper, other.upper));
    }

    /** Encloses the sum of two finite values. */
    public Bounds plus(Bounds other) {
        return new Bounds(sumBelow(lower, other.lower), 0 - sumBelow(-upper, -other.upper));
    }

    /** Encloses the product of two finite values. */
    public Bounds times(Bounds other) {
        return new Bounds(leastProduct(other), 0 - negated().leastProduct(other));
    }

    public Bounds negated() {
        return new Bounds(0 - upper, 0 - lower);
    }

    /** The greatest absolute value within the bounds. */
    public double magnitude() {
        return Math.max(Math.abs(lower), Math.abs(upper));
    }

    /** The sum rounded down. */
    public static double sumBelow(double x, double y) {
        double sum = x + y;
        if (Double.isInfinite(x) || Double.isInfinite(y)) {
            return sum;
        }
        // Knuth's two-sum gives what rounding took away.
        double share = sum - x;
        return (x - (sum - share)) + (y - share) >= 0 ? sum : Math.nextDown(sum);
    }

    /** The product rounded down, or a little further if it is tiny; 0 if a factor is. */
    public static double productBelow(double x, double y) {
        double product = x * y;
        if (x == 0 || y == 0) {
            return 0;
        }
        boolean isBelow = Double.isInfinite(x)
                || Double.isInfinite(y)
                || (Math.abs(product) > 0x1p-960 && Math.fma(x, y, -product) >= 0)
                || (product == 0 && (x > 0) == (y > 0));
        return isBelow ? product : Math.nextDown(product);
    }

    private double leastProduct(Bounds other) {
        return Math.min(
                Math.min(productBelow(lower, other.lower), productBelow(lower, other.upper)),
                Math.min(productBelow(upper, other.lower), productBelow(upper, other.upper)));
    }

    public double width() {
        return lower == upper ? 0 : upper - lower;
    }
}
