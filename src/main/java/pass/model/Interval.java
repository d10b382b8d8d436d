package pass.model;

/**
 * The integers from {@code low} to {@code high}; truth values are 0 and 1. The least and the greatest long stand for
 * "no bound", so arithmetic saturates and always encloses the true result.
 */
public record Interval(long low, long high) {
    public static final Interval ALL = new Interval(Long.MIN_VALUE, Long.MAX_VALUE);
    static final Interval FALSE = new Interval(0, 0);
    static final Interval TRUE = new Interval(1, 1);
    static final Interval EITHER = new Interval(0, 1);

    /** A lower end that has saturated upwards is still a finite bound, and likewise an upper end. */
    public Interval {
        low = Math.min(low, Long.MAX_VALUE - 1);
        high = Math.max(high, Long.MIN_VALUE + 1);
    }

    public static Interval of(Rational value) {
        return new Interval(clamp(value.floor()), clamp(value.isInteger() ? value : value.ceil()));
    }

    public boolean isEmpty() {
        return low > high;
    }

    /** Whether all values fit in a long. */
    public boolean isBounded() {
        return low != Long.MIN_VALUE && high != Long.MAX_VALUE;
    }

    public boolean isPoint() {
        return low == high;
    }

    public boolean isTrue() {
        return low == 1;
    }

    public boolean isFalse() {
        return high == 0;
    }

    /** The number of values, or {@link Long#MAX_VALUE} if there are more. */
    public long size() {
        return isBounded() ? new Variable.Range(low, high).size() : Long.MAX_VALUE;
    }

    long nearestToZero() {
        return Math.max(low, Math.min(0, high));
    }

    public boolean isWithin(long least, long most) {
        return isBounded() && least <= low && high <= most;
    }

    public Interval add(Interval other) {
        return new Interval(
                low == Long.MIN_VALUE || other.low == Long.MIN_VALUE ? Long.MIN_VALUE : sum(low, other.low),
                high == Long.MAX_VALUE || other.high == Long.MAX_VALUE ? Long.MAX_VALUE : sum(high, other.high));
    }

    public Interval multiply(Interval other) {
        long a = product(low, other.low);
        long b = product(low, other.high);
        long c = product(high, other.low);
        long d = product(high, other.high);
        return new Interval(Math.min(Math.min(a, b), Math.min(c, d)), Math.max(Math.max(a, b), Math.max(c, d)));
    }

    Interval negate() {
        return multiply(new Interval(-1, -1));
    }

    /** The integers whose product with {@code factor}, which is not 0, may lie in this interval. */
    Interval divideExactly(long factor) {
        if (factor < 0) {
            return negate().divideExactly(-factor);
        }
        return new Interval(
                low == Long.MIN_VALUE ? low : -Math.floorDiv(-low, factor),
                high == Long.MAX_VALUE ? high : Math.floorDiv(high, factor));
    }

    Interval min(Interval other) {
        return new Interval(Math.min(low, other.low), Math.min(high, other.high));
    }

    Interval max(Interval other) {
        return new Interval(Math.max(low, other.low), Math.max(high, other.high));
    }

    Interval intersect(Interval other) {
        return new Interval(Math.max(low, other.low), Math.min(high, other.high));
    }

    Interval hull(Interval other) {
        return new Interval(Math.min(low, other.low), Math.max(high, other.high));
    }

    private static long clamp(Rational whole) {
        return whole.isLong() ? whole.toLong() : whole.signum() < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
    }

    private static long sum(long a, long b) {
        long sum = a + b;
        return ((a ^ sum) & (b ^ sum)) >= 0 ? sum : a < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
    }

    private static long product(long a, long b) {
        if (a == 0 || b == 0) {
            return 0;
        }
        boolean isFinite = isFinite(a) && isFinite(b) && Math.multiplyHigh(a, b) == (a * b) >> (Long.SIZE - 1);
        return isFinite ? a * b : (a < 0) == (b < 0) ? Long.MAX_VALUE : Long.MIN_VALUE;
    }

    private static boolean isFinite(long end) {
        return end != Long.MIN_VALUE && end != Long.MAX_VALUE;
    }
}
