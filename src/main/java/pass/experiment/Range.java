package pass.experiment;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.AbstractList;
import org.jspecify.annotations.Nullable;

/** The values of {@code start:end} or {@code start:step:end}, as exact decimal text, each made on demand. */
final class Range extends AbstractList<String> {
    /** Beyond these, arithmetic on a decimal such as 1e999999999 would take minutes. */
    private static final int MOST_DIGITS = 400;

    private static final int DIGITS_OF_A_LONG = 19;

    private final BigDecimal start;
    private final BigDecimal step;
    private final int size;

    /** Throws {@link IllegalArgumentException}, which says what is wrong. */
    Range(String text) {
        String[] parts = text.split(":", -1);
        if (parts.length > 3) {
            throw new IllegalArgumentException("a range is start:end or start:step:end");
        }
        start = required(parts[0]);
        step = parts.length == 3 ? required(parts[1]) : BigDecimal.ONE;
        BigDecimal end = required(parts[parts.length - 1]);
        if (step.signum() <= 0) {
            throw new IllegalArgumentException("the step of start:step:end must be positive");
        } else if (end.compareTo(start) < 0) {
            throw new IllegalArgumentException("the range ends before it starts; its form is start:step:end");
        }
        BigDecimal steps = end.subtract(start).divide(step, 0, RoundingMode.FLOOR);
        if (steps.compareTo(BigDecimal.valueOf(Integer.MAX_VALUE)) >= 0) {
            throw new IllegalArgumentException("the range has more than two billion values");
        }
        size = steps.intValueExact() + 1;
    }

    /** A colon also occurs in conditionals and in the values of structs. */
    static boolean isRange(String text) {
        return text.contains(":") && !text.contains("?") && !text.contains("{") && !text.contains("[");
    }

    /** Absent if the text is no decimal number of a sensible size. */
    static @Nullable BigDecimal decimal(String text) {
        try {
            BigDecimal number = text.length() > MOST_DIGITS ? null : new BigDecimal(text.strip());
            return number == null || Math.abs((long) number.scale()) > MOST_DIGITS ? null : number;
        } catch (NumberFormatException notANumber) {
            return null;
        }
    }

    /** Equal numbers get equal text, and a whole number that fits 64 bits reads as an integer. */
    static String text(BigDecimal value) {
        BigDecimal number = value.stripTrailingZeros();
        return number.scale() <= 0 && number.precision() - number.scale() <= DIGITS_OF_A_LONG
                ? number.toPlainString()
                : number.toString();
    }

    private static BigDecimal required(String text) {
        BigDecimal number = decimal(text);
        if (number == null) {
            throw new IllegalArgumentException(
                    "a range takes decimal numbers of up to " + MOST_DIGITS + " digits, not '" + text.strip() + "'");
        }
        return number;
    }

    @Override
    public String get(int index) {
        return text(start.add(step.multiply(BigDecimal.valueOf(index))));
    }

    @Override
    public int size() {
        return size;
    }
}
