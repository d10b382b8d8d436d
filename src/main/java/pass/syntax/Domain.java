package pass.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;
import pass.model.Expr;
import pass.model.Exprs;
import pass.model.InputException;
import pass.model.Rational;
import pass.model.Span;
import pass.model.Type;

/** The indices of an array or the values of a loop: ints, or members of an enum, from {@code low} to {@code high}. */
record Domain(long low, long high, Document.@Nullable Enumeration enumeration) {
    /** With constant ends. A lone number is a size: the indices start at 0. */
    static Domain ofArray(Node.Extent extent, Lowering place) {
        if (extent.high() != null || place.enumeration(extent.low()) != null) {
            return of(extent, place);
        }
        Expr size = place.constant(extent.low(), Type.INT, "the size of an array");
        return checked(0, Math.max(0, whole(size, extent.span())) - 1, null, extent.span());
    }

    /** With constant ends. */
    static Domain of(Node.Extent extent, Lowering place) {
        List<Value.Scalar> ends = ends(extent, place);
        Span span = extent.span();
        return checked(
                whole(Lowering.constant(ends.get(0).expr(), span, "the end of this range"), span),
                whole(Lowering.constant(ends.get(1).expr(), span, "the end of this range"), span),
                ends.get(0).enumeration(),
                span);
    }

    /** The first and the last value, which may depend on the state. */
    static List<Value.Scalar> ends(Node.Extent extent, Lowering place) {
        if (extent.high() != null) {
            Value.Scalar low = place.ordinal(extent.low(), "the end of a range");
            Value.Scalar high = place.ordinal(extent.high(), "the end of a range");
            Types.requireAlike(low, high, extent.high().span(), "this end, like the other,");
            return List.of(low, high);
        }
        Document.Enumeration all = place.enumeration(extent.low());
        if (all == null) {
            throw new InputException(extent.span(), "expected a range such as 0..N-1, or the name of an enum");
        }
        return List.of(
                new Value.Scalar(Exprs.of(0), all),
                new Value.Scalar(Exprs.of(all.members().size() - 1L), all));
    }

    static Domain checked(long low, long high, Document.@Nullable Enumeration enumeration, Span span) {
        boolean overflows = high - low < 0;
        if (low <= high && (overflows || high - low >= Limits.ELEMENTS)) {
            throw Limits.tooMany(span, "this range has", "values");
        }
        return new Domain(low, high, enumeration);
    }

    static long whole(Expr constant, Span span) {
        Rational value = Lowering.exact(constant, span);
        if (!value.isLong()) {
            throw new InputException(span, "this number must fit in 64 bits");
        }
        return value.toLong();
    }

    static boolean same(Document.@Nullable Enumeration one, Document.@Nullable Enumeration other) {
        if (one == null || other == null) {
            return one == null && other == null;
        }
        return one.name().text().equals(other.name().text());
    }

    int size() {
        return low > high ? 0 : (int) (high - low + 1);
    }

    boolean isLike(Domain other) {
        return low == other.low && high == other.high && same(enumeration, other.enumeration);
    }

    Value.Scalar value(int position) {
        return new Value.Scalar(Exprs.of(low + position), enumeration);
    }

    /** {@code name[index]}, for the index at a position. */
    String element(String name, int position) {
        return name + "[" + show(low + position, enumeration) + "]";
    }

    static String show(long value, Document.@Nullable Enumeration enumeration) {
        return enumeration == null
                ? String.valueOf(value)
                : enumeration.members().get((int) value);
    }

    @Override
    public String toString() {
        return show(low, enumeration) + ".." + show(high, enumeration);
    }
}
