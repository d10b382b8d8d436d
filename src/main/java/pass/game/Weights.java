package pass.game;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import pass.model.Bounds;
import pass.model.GaveUpException;
import pass.model.Rational;
import pass.model.Real;

/** The distinct probabilities and rewards of a game, numbered. Safe for several threads. */
public final class Weights {
    /** The number of the weight 1. */
    public static final int ONE = 0;

    private static final int BYTES_PER_EXACT_WEIGHT = 400;
    /** Two bounds and a reference, in arrays that double, and the solver's copy of the bounds. */
    private static final int BYTES_PER_WEIGHT = 76;

    private final Map<Object, Integer> ids = new HashMap<>();
    private double[] lower = new double[16];
    private double[] upper = new double[16];
    private @Nullable Real[] values = new Real[16];
    /** The weights that are known only by their bounds, and are no ranges. */
    private final BitSet enclosed = new BitSet();

    private int size;

    public Weights() {
        id(Real.ONE);
    }

    public synchronized int id(Real value) {
        Integer known = ids.get(value);
        return known != null ? known : add(value, Bounds.of(value), value);
    }

    /** A reward that varies inside an abstract state: player 2 picks it from the range, which may be unbounded. */
    public synchronized int idOfRange(Bounds range) {
        Integer known = ids.get(range);
        return known != null ? known : add(range, range, null);
    }

    /** The weight itself; absent for a range. */
    public synchronized @Nullable Real value(int id) {
        return enclosed.get(id) ? new Real(Rational.exactly(lower[id]), Rational.exactly(upper[id])) : values[id];
    }

    public synchronized boolean isRange(int id) {
        return values[id] == null && !enclosed.get(id);
    }

    public synchronized int size() {
        return size;
    }

    /** An estimate of the memory taken. */
    public synchronized long bytes() {
        return (long) BYTES_PER_EXACT_WEIGHT * ids.size() + (long) BYTES_PER_WEIGHT * size;
    }

    /**
     * Divides the rates and rewards of a row of {@link Edge edges} by the sum of its rates, rounding outwards. Each edge
     * gets a weight of its own. Throws {@link ArithmeticException} if doubles cannot hold the results.
     */
    public synchronized void embed(long[] edges, int first, int end) {
        double least = 0;
        double most = 0;
        for (int i = first; i < end; i++) {
            if (Edge.target(edges[i]) != Edge.REWARD) {
                least = Math.nextDown(least + lower[Edge.weight(edges[i])]);
                most = Math.nextUp(most + upper[Edge.weight(edges[i])]);
            }
        }
        for (int i = first; i < end; i++) {
            int rate = Edge.weight(edges[i]);
            double low = Math.nextDown(lower[rate] / (lower[rate] < 0 ? least : most));
            double high = Math.nextUp(upper[rate] / (upper[rate] < 0 ? most : least));
            if (!(least > 0 && low * high > 0 && Double.isFinite(low * high))) {
                throw new ArithmeticException("a quotient of rates is beyond the range of doubles");
            }
            enclosed.set(size);
            int id = append(low, Edge.target(edges[i]) == Edge.REWARD ? high : Math.min(1, high), null);
            edges[i] = Edge.of(Edge.target(edges[i]), id) | (edges[i] & Edge.ENDS_MOVE);
        }
    }

    /** Each weight rounded down, by number. */
    public synchronized double[] lowers() {
        return Arrays.copyOf(lower, size());
    }

    /** Each weight rounded up, by number. */
    public synchronized double[] uppers() {
        return Arrays.copyOf(upper, size());
    }

    /** By number, how far a positive weight may lie above its {@link #lowers() lower bound}, relative to that. */
    public synchronized double[] relativeWidths() {
        double[] widths = new double[size()];
        for (int id = 0; id < widths.length; id++) {
            widths[id] = lower[id] > 0 ? 1.01 * (upper[id] - lower[id]) / lower[id] : Double.POSITIVE_INFINITY;
        }
        return widths;
    }

    private int add(Object key, Bounds bounds, @Nullable Real value) {
        int id = append(bounds.lower(), bounds.upper(), value);
        ids.put(key, id);
        return id;
    }

    private int append(double low, double high, @Nullable Real value) {
        if (size == values.length) {
            if (size == Edge.MAX_WEIGHTS) {
                throw new GaveUpException("the model has too many distinct probabilities");
            }
            lower = Arrays.copyOf(lower, 2 * size);
            upper = Arrays.copyOf(upper, 2 * size);
            values = Arrays.copyOf(values, 2 * size);
        }
        lower[size] = low;
        upper[size] = high;
        values[size] = value;
        return size++;
    }
}
