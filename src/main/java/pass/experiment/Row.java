package pass.experiment;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import pass.model.Bounds;

/**
 * The result of one property at one point.
 *
 * @param constants the text of each one's value
 * @param property its name, or else its text
 * @param value a number within the bounds; {@link #RANGE}; {@code true}, {@code false} or {@link #UNDECIDED} for a
 *     yes/no property; or empty
 * @param message why the status is not {@code CONVERGED}
 * @param position present where the row is from a shard
 */
public record Row(
        Map<String, String> constants,
        String property,
        String value,
        @Nullable Bounds bounds,
        Status status,
        String message,
        @Nullable Position position) {
    public static final String RANGE = "range";
    public static final String UNDECIDED = "unknown";

    private static final Pattern UNPRINTABLE = Pattern.compile("[\\s\\p{Cc}\\uFFFE\\uFFFF]+");

    /** From the most to the least informative. */
    public enum Status {
        CONVERGED,
        ESTIMATE,
        BOUNDS,
        ERROR;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Which of the whole grid's points a row is for, counted from 1. It shows what a set of shards lacks. */
    public record Position(long number, long points) {
        /** Not 3/12, which a spreadsheet turns into a date. */
        @Override
        public String toString() {
            return number + " of " + points;
        }
    }

    boolean isVerdict() {
        return value.equals("true") || value.equals("false") || value.equals(UNDECIDED);
    }

    String constant(String name) {
        return constants.getOrDefault(name, "");
    }

    /** As in {@code N=2, p=0.5}. */
    String describe(List<String> names) {
        return names.stream().map(name -> name + "=" + constant(name)).collect(Collectors.joining(", "));
    }

    /** Numbers by their size, before other values in the order of their text. */
    static int compare(String value, String other) {
        BigDecimal number = Range.decimal(value);
        BigDecimal otherNumber = Range.decimal(other);
        if (number == null && otherNumber == null) {
            return value.compareTo(other);
        }
        return number == null ? 1 : otherNumber == null ? -1 : number.compareTo(otherNumber);
    }

    /** On one line, and with no character that commands a terminal or is illegal in XML. */
    public static String oneLine(String text) {
        return UNPRINTABLE.matcher(text).replaceAll(" ");
    }
}
