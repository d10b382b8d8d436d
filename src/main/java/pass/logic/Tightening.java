package pass.logic;

import java.util.List;
import org.jspecify.annotations.Nullable;
import pass.model.Bounds;
import pass.model.Rational;
import pass.model.Real;
import pass.model.Tolerance;

/** Asks a {@link Term} for more and more precision, and at last for its exact value. */
public final class Tightening {
    /** What is tried, in turn, to settle a comparison. */
    static final List<Tolerance> STAGES =
            List.of(new Tolerance(0, 1e-6), new Tolerance(0, 1e-9), new Tolerance(0, 1e-12));

    private static final double FINEST = 1e-15;
    /** Each try is at least so many times finer than it seems to need, and at most {@link #BOLDEST} times the last. */
    private static final double MARGIN = 4;

    private static final double BOLDEST = 1e4;

    private Tightening() {}

    /** Bounds that meet the tolerance, if any can be had. */
    public static Bounds enclose(Term term, int state, Tolerance tolerance) {
        Bounds bounds = term.at(state, tolerance);
        Tolerance asked = tolerance;
        while (!tolerance.isMetBy(bounds) && Math.max(asked.absolute(), asked.relative()) > FINEST) {
            double excess = bounds.width() / Math.max(tolerance.absolute(), tolerance.relative() * bounds.magnitude());
            asked = asked.scaled(1 / (excess < BOLDEST ? MARGIN * excess : BOLDEST));
            bounds = bounds.intersect(term.at(state, asked));
        }
        return tolerance.isMetBy(bounds) ? bounds : orExactly(bounds, term.exactlyAt(state));
    }

    /** Whether work could narrow bounds that are too wide. It cannot if they fell short of what was asked last time. */
    public static boolean isWorthAsking(Tolerance tolerance, Tolerance asked, Bounds bounds) {
        boolean isFiner = tolerance.absolute() < asked.absolute() || tolerance.relative() < asked.relative();
        return isFiner
                && (Double.isInfinite(asked.relative()) || (asked.isMetBy(bounds) && !tolerance.isMetBy(bounds)));
    }

    public static Tolerance finer(Tolerance left, Tolerance right) {
        return new Tolerance(Math.min(left.absolute(), right.absolute()), Math.min(left.relative(), right.relative()));
    }

    static Bounds orExactly(Bounds bounds, @Nullable Real exact) {
        return exact == null ? bounds : bounds.intersect(Bounds.of(exact));
    }

    /** The number that the bounds leave, if they leave one that is finite. */
    public static @Nullable Real point(Bounds bounds) {
        return bounds.width() == 0 && Double.isFinite(bounds.lower())
                ? Real.of(Rational.exactly(bounds.lower()))
                : null;
    }
}
