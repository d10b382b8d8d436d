package pass.export;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import pass.model.Bounds;
import pass.model.Tolerance;

/** Bounds as decimal text for people. A printed interval always encloses the computed one. */
public final class Decimals {
    private static final int USUAL_DIGITS = 9;
    /** More than it takes to tell doubles apart. */
    private static final int MOST_DIGITS = 18;

    private Decimals() {}

    /** Nine digits, or as many more as it takes to show that the bounds meet the tolerance. */
    public static int digits(Bounds bounds, Tolerance tolerance) {
        int digits = USUAL_DIGITS;
        if (Double.isFinite(bounds.lower()) && tolerance.isMetBy(bounds)) {
            while (digits < MOST_DIGITS && !tolerance.isMetBy(outwards(bounds, digits))) {
                digits++;
            }
        }
        return digits;
    }

    public static String interval(Bounds bounds) {
        return interval(bounds, USUAL_DIGITS);
    }

    public static String interval(Bounds bounds, int digits) {
        return "[" + text(bounds.lower(), digits, RoundingMode.FLOOR) + ", "
                + text(bounds.upper(), digits, RoundingMode.CEILING) + "]";
    }

    /** The middle of the bounds, to the fewest digits that keep it within them; unknown if they have no middle. */
    public static String estimate(Bounds bounds, int digits) {
        if (bounds.lower() == bounds.upper()) {
            return nearest(bounds.lower(), digits);
        } else if (Double.isInfinite(bounds.lower()) || Double.isInfinite(bounds.upper())) {
            return "unknown";
        }
        BigDecimal lower = new BigDecimal(bounds.lower());
        BigDecimal upper = new BigDecimal(bounds.upper());
        BigDecimal middle = lower.add(upper).divide(BigDecimal.valueOf(2));
        BigDecimal rounded = middle;
        for (int shown = 1; shown <= digits; shown++) {
            rounded = middle.round(new MathContext(shown, RoundingMode.HALF_EVEN));
            if (lower.compareTo(rounded) <= 0 && rounded.compareTo(upper) <= 0) {
                break;
            }
        }
        return text(rounded);
    }

    /** A lower bound rounded down, or an upper bound rounded up. */
    static String bound(double value, boolean isLower) {
        return text(value, USUAL_DIGITS, isLower ? RoundingMode.FLOOR : RoundingMode.CEILING);
    }

    public static String nearest(double value, int digits) {
        return text(value, digits, RoundingMode.HALF_EVEN);
    }

    private static Bounds outwards(Bounds bounds, int digits) {
        return new Bounds(
                round(bounds.lower(), digits, RoundingMode.FLOOR).doubleValue(),
                round(bounds.upper(), digits, RoundingMode.CEILING).doubleValue());
    }

    private static BigDecimal round(double value, int digits, RoundingMode mode) {
        return new BigDecimal(value).round(new MathContext(digits, mode));
    }

    private static String text(double value, int digits, RoundingMode mode) {
        return Double.isInfinite(value) ? Double.toString(value) : text(round(value, digits, mode));
    }

    static String text(BigDecimal value) {
        BigDecimal number = value.stripTrailingZeros();
        int exponent = number.precision() - number.scale() - 1;
        return exponent >= -3 && exponent < 15
                ? number.toPlainString()
                : number.scaleByPowerOfTen(-exponent).toPlainString() + "e" + exponent;
    }
}
