package pass.explore;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.Objects;
import pass.game.Weights;
import pass.model.Real;

/** Exact arithmetic on the numbers of weights, memoised. For one thread. */
final class Arithmetic {
    /** Stands for the weight 0, which no edge has. */
    static final int ZERO = -1;

    /** Stands for an exit rate that takes too many digits to write down. */
    static final int UNWIELDY = -2;

    private static final int UNKNOWN = -3;
    private static final long SUM = 0;
    private static final long PRODUCT = 1;
    private static final long QUOTIENT = 2;
    private static final long EXIT_RATE = 3;
    private static final int MAX_RESULTS = 1 << 21;

    private final Weights weights;
    private final int exitRateBits;
    private final Long2IntOpenHashMap results = new Long2IntOpenHashMap(64, 0.25f);

    /** An exit rate of more than {@code exitRateBits} is unwieldy. */
    Arithmetic(Weights weights, int exitRateBits) {
        this.exitRateBits = exitRateBits;
        this.weights = weights;
    }

    static int id(Weights weights, Real value) {
        return value.equals(Real.ZERO) ? ZERO : weights.id(value);
    }

    int add(int a, int b) {
        return a == ZERO ? b : b == ZERO ? a : apply(SUM, a, b);
    }

    /** Adds a rate to an exit rate. Sums of unrelated fractions grow long, and differ in nearly every state. */
    int addRate(int total, int rate) {
        if (total == UNWIELDY || rate == UNWIELDY) {
            return UNWIELDY;
        }
        return total == ZERO ? rate : rate == ZERO ? total : apply(EXIT_RATE, total, rate);
    }

    int multiply(int a, int b) {
        return a == Weights.ONE ? b : b == Weights.ONE ? a : a == ZERO || b == ZERO ? ZERO : apply(PRODUCT, a, b);
    }

    int divide(int a, int b) {
        return b == Weights.ONE || a == ZERO ? a : apply(QUOTIENT, a, b);
    }

    private int apply(long operation, int a, int b) {
        long key = operation << 62 | (long) a << 31 | b;
        int known = results.getOrDefault(key, UNKNOWN);
        return known != UNKNOWN ? known : compute(key, operation, a, b);
    }

    private int compute(long key, long operation, int a, int b) {
        Real x = Objects.requireNonNull(weights.value(a));
        Real y = Objects.requireNonNull(weights.value(b));
        Real value = operation == PRODUCT ? x.multiply(y) : operation == QUOTIENT ? x.divide(y) : x.add(y);
        boolean isUnwieldy = operation == EXIT_RATE && value.lower().bitLength() > exitRateBits;
        int result = isUnwieldy ? UNWIELDY : id(weights, value);
        if (results.size() == MAX_RESULTS) {
            results.clear();
        }
        results.put(key, result);
        return result;
    }
}
