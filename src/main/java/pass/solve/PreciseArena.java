package pass.solve;

import java.util.ArrayList;
import java.util.List;

/** The weights of an {@link Arena} as longer numbers, with each row scaled so that its probabilities sum to 1. */
final class PreciseArena<T> {
    final Arena arena;
    final Arithmetic<T> math;
    /** By entry. */
    final List<T> weights = new ArrayList<>();
    /** By row. */
    final List<T> exits = new ArrayList<>();

    private final List<T> totals = new ArrayList<>();

    /** Its rows are still to be added, in order. */
    PreciseArena(Arena arena, Arithmetic<T> math) {
        this.arena = arena;
        this.math = math;
    }

    /** Takes the arena's doubles at face value. */
    static <T> PreciseArena<T> of(Arena arena, Arithmetic<T> math, Meter meter) {
        PreciseArena<T> precise = new PreciseArena<>(arena, math);
        for (int row = 0; row < arena.rows; row++) {
            for (int entry = arena.firstEntry[row]; entry < arena.firstEntry[row + 1]; entry++) {
                precise.weights.add(math.of(arena.probability[entry]));
            }
            precise.endRow(math.of(arena.exit[row]), meter);
        }
        return precise;
    }

    /** Ends a row whose entries have been added to {@link #weights}. */
    void endRow(T exit, Meter meter) {
        int first = arena.firstEntry[exits.size()];
        T total = exit;
        for (int entry = first; entry < weights.size(); entry++) {
            total = math.add(total, weights.get(entry));
        }
        meter.tick((1L + weights.size() - first) * math.cost(total));
        for (int entry = first; entry < weights.size(); entry++) {
            weights.set(entry, math.divide(weights.get(entry), total));
        }
        exits.add(math.divide(exit, total));
        totals.add(total);
    }

    /** What a row earns, scaled as its probabilities were. */
    T scaled(int row, T earned) {
        return math.divide(earned, totals.get(row));
    }

    T worth(int row, List<T> earnings, List<T> values) {
        T sum = earnings.get(row);
        for (int entry = arena.firstEntry[row]; entry < arena.firstEntry[row + 1]; entry++) {
            sum = math.add(sum, math.multiply(weights.get(entry), values.get(arena.target[entry])));
        }
        return sum;
    }
}
