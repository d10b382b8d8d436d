package pass.logic;

import pass.model.Bounds;
import pass.model.UndefinedException;

/**
 * Arithmetic on bounds, rounded outwards only where it is inexact. An infinite end may be the value itself, so that
 * what has no value with it, such as infinity minus infinity, throws {@link UndefinedException} once it is certain.
 */
final class Intervals {
    /** Below this, the remainder of a division may underflow. */
    private static final double TINY = 0x1p-960;

    private Intervals() {}

    static Bounds add(Bounds left, Bounds right) {
        return checked(left.plus(right), left, right);
    }

    static Bounds multiply(Bounds left, Bounds right) {
        if ((isZero(left) && isInfinite(right)) || (isInfinite(left) && isZero(right))) {
            throw undefined();
        }
        return left.times(right);
    }

    static Bounds divide(Bounds left, Bounds right) {
        if (isZero(right)) {
            throw new UndefinedException("division by zero");
        }
        return right.lower() <= 0 && right.upper() >= 0 ? Term.ANY_NUMBER : quotient(left, right);
    }

    static Bounds floor(Bounds bounds) {
        return new Bounds(Math.floor(bounds.lower()), Math.floor(bounds.upper()));
    }

    static Bounds less(Bounds left, Bounds right) {
        return left.upper() < right.lower() ? Term.TRUE : left.lower() >= right.upper() ? Term.FALSE : Term.UNKNOWN;
    }

    static Bounds equal(Bounds left, Bounds right) {
        if (left.upper() < right.lower() || right.upper() < left.lower()) {
            return Term.FALSE;
        }
        return left.width() == 0 && right.width() == 0 ? Term.TRUE : Term.UNKNOWN;
    }

    static Bounds not(Bounds truth) {
        return truth.lower() == 1 ? Term.FALSE : truth.upper() == 0 ? Term.TRUE : Term.UNKNOWN;
    }

    private static Bounds quotient(Bounds left, Bounds right) {
        double lower = Double.POSITIVE_INFINITY;
        double upper = Double.NEGATIVE_INFINITY;
        for (int corner = 0; corner < 4; corner++) {
            double x = corner < 2 ? left.lower() : left.upper();
            double y = corner % 2 == 0 ? right.lower() : right.upper();
            lower = Math.min(lower, quotientBelow(x, y));
            upper = Math.max(upper, -quotientBelow(-x, y));
        }
        // Adding 0 turns -0 into 0.
        return checked(new Bounds(lower + 0.0, upper + 0.0), left, right);
    }

    private static Bounds checked(Bounds result, Bounds left, Bounds right) {
        if (!Double.isNaN(result.lower()) && !Double.isNaN(result.upper())) {
            return result;
        } else if (isInfinite(left) && isInfinite(right)) {
            throw undefined();
        }
        return Term.ANY_NUMBER;
    }

    private static double quotientBelow(double x, double y) {
        double quotient = x / y;
        boolean isBelow = x == 0
                || Double.isInfinite(x)
                || Double.isInfinite(y)
                || (Math.abs(x) > TINY && Math.abs(quotient) > TINY && Math.fma(-quotient, y, x) * Math.signum(y) >= 0);
        return isBelow ? quotient : Math.nextDown(quotient);
    }

    private static boolean isZero(Bounds bounds) {
        return bounds.lower() == 0 && bounds.upper() == 0;
    }

    private static boolean isInfinite(Bounds bounds) {
        return bounds.lower() == bounds.upper() && Double.isInfinite(bounds.lower());
    }

    private static UndefinedException undefined() {
        return new UndefinedException("this arithmetic on an infinite value has no result");
    }
}
