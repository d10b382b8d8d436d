package pass.model;

import org.jspecify.annotations.Nullable;

/** A state variable, known by its name. The range is 0..1 for a bool, and absent for an unbounded int or a real. */
public record Variable(String name, Type type, @Nullable Range range) implements Expr {
    /** Both ends belong to the range. */
    public record Range(long low, long high) {
        public boolean contains(Rational value) {
            return value.isLong() && low <= value.toLong() && value.toLong() <= high;
        }

        /** The number of values, or {@link Long#MAX_VALUE} if there are more. */
        public long size() {
            long size = high - low + 1;
            return size > 0 ? size : Long.MAX_VALUE;
        }
    }

    public static Variable bool(String name) {
        return new Variable(name, Type.BOOL, new Range(0, 1));
    }

    public static Variable bounded(String name, long low, long high) {
        return new Variable(name, Type.INT, new Range(low, high));
    }

    /** The number of values, or {@link Long#MAX_VALUE} if there are more. */
    public long size() {
        return range == null ? Long.MAX_VALUE : range.size();
    }

    /** That an expression's value fits this variable. */
    public Expr admits(Expr value) {
        return range == null || type == Type.BOOL
                ? TRUE
                : Exprs.and(Exprs.le(Exprs.of(range.low), value), Exprs.le(value, Exprs.of(range.high)));
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Variable that && name.equals(that.name);
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }

    @Override
    public String toString() {
        return name;
    }
}
