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

    public double width() {
        return lower == upper ? 0 : upper - lower;
    }
}
