package pass.game;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import pass.model.Bounds;
import pass.model.Real;

/** The distinct probabilities and rewards of a game, numbered. Safe for several threads. */
public final class Weights {
    /** The number of the weight 1. */
    public static final int ONE = 0;

    private final Map<Object, Integer> ids = new HashMap<>();
    private double[] lower = new double[16];
    private double[] upper = new double[16];
    private @Nullable Real[] values = new Real[16];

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
        return values[id];
    }

    public synchronized int size() {
        return ids.size();
    }

    /** Each weight rounded down, by number. */
    public synchronized double[] lowers() {
        return Arrays.copyOf(lower, size());
    }

    /** Each weight rounded up, by number. */
    public synchronized double[] uppers() {
        return Arrays.copyOf(upper, size());
    }

    private int add(Object key, Bounds bounds, @Nullable Real value) {
        int id = ids.size();
        if (id == lower.length) {
            lower = Arrays.copyOf(lower, 2 * id);
            upper = Arrays.copyOf(upper, 2 * id);
            values = Arrays.copyOf(values, 2 * id);
        }
        lower[id] = bounds.lower();
        upper[id] = bounds.upper();
        values[id] = value;
        ids.put(key, id);
        return id;
    }
}
