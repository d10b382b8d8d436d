package pass.export;

import java.util.Comparator;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import pass.abstraction.Cell;
import pass.abstraction.Cut;
import pass.model.Expr;
import pass.model.Rational;
import pass.model.Type;
import pass.model.Variable;

/**
 * A field of a strategy's table: {@code 3}, {@code 3..5}, {@code >=3}, {@code >0.5 & <1} or {@code any}.
 *
 * @param low absent for no bound, as is {@code high}
 */
record ValueRange(
        @Nullable Rational low, boolean isLowOpen, @Nullable Rational high, boolean isHighOpen) {
    static final Comparator<ValueRange> BY_START = Comparator.comparing(
                    ValueRange::low, Comparator.nullsFirst(Comparator.<Rational>naturalOrder()))
            .thenComparing(ValueRange::isLowOpen);

    private static final String ANY = "any";
    private static final Variable NUMBER = new Variable("number", Type.REAL, null);

    static ValueRange of(Rational value) {
        return new ValueRange(value, false, value, false);
    }

    static ValueRange of(Cell cell) {
        Cut below = cell.below();
        Cut above = cell.above();
        boolean skips = below != null && cell.term().type() == Type.INT && !below.isStrict();
        ValueRange range = new ValueRange(
                below == null ? null : skips ? below.value().add(Rational.ONE) : below.value(),
                below != null && !skips && !below.isStrict(),
                above == null ? null : above.value(),
                above != null && above.isStrict());
        if (cell.term() instanceof Variable variable && variable.range() != null) {
            for (long end : new long[] {variable.range().low(), variable.range().high()}) {
                Rational inner = end == variable.range().low() ? range.high : range.low;
                if (inner != null && Rational.of(end).equals(inner) && range.contains(inner)) {
                    return of(inner);
                }
            }
        }
        return range;
    }

    /** Null if the text is none. */
    static @Nullable ValueRange read(String text, Expr column) {
        Variable kind = column instanceof Variable variable ? variable : NUMBER;
        Rational value = kind.read(kind.type() == Type.BOOL ? text.toLowerCase(Locale.ROOT) : text);
        if (value != null) {
            return of(value);
        }
        ValueRange range = new ValueRange(null, false, null, false);
        String bounds = text.contains("..") ? ">=" + text.replace("..", "&<=") : text;
        for (String bound :
                text.equals(ANY) ? new String[0] : bounds.replace(" ", "").split("&", -1)) {
            boolean isOpen = !bound.startsWith("=", 1);
            Rational end = bound.isEmpty() ? null : NUMBER.read(bound.substring(isOpen ? 1 : 2));
            if (end != null && bound.startsWith(">") && range.low == null) {
                range = new ValueRange(end, isOpen, range.high, range.isHighOpen);
            } else if (end != null && bound.startsWith("<") && range.high == null) {
                range = new ValueRange(range.low, range.isLowOpen, end, isOpen);
            } else {
                return null;
            }
        }
        return range;
    }

    String show(Expr column) {
        if (low != null && low.equals(high)) {
            return column instanceof Variable variable ? variable.show(low) : low.toString();
        } else if (low != null && high != null && !isLowOpen && !isHighOpen) {
            return low + ".." + high;
        }
        String from = low == null ? "" : (isLowOpen ? ">" : ">=") + low;
        String to = high == null ? "" : (isHighOpen ? "<" : "<=") + high;
        return low == null && high == null ? ANY : from + (low != null && high != null ? " & " : "") + to;
    }

    boolean contains(Rational value) {
        return (low == null || value.compareTo(low) >= (isLowOpen ? 1 : 0))
                && (high == null || high.compareTo(value) >= (isHighOpen ? 1 : 0));
    }

    boolean endsBefore(ValueRange next) {
        return high != null && next.low != null && next.low.compareTo(high) >= (isHighOpen || next.isLowOpen ? 0 : 1);
    }
}
