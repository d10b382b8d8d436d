package pass.abstraction;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import pass.model.Expr;
import pass.model.Exprs;
import pass.model.Rational;
import pass.model.Variable;

/**
 * The predicates on one term, as cuts that divide the number line into cells numbered from the left. A run of cells
 * with one value each is a window. Partitions are immutable, and compared by identity.
 */
public final class Partition {
    static final Partition WHOLE = new Partition(List.of(), 0);
    /** Tells 0 from 1. */
    static final Partition TRUTH = new Partition(List.of(Cut.above(0)), 0);

    private static final int FIRST_GROWTH = 4;
    private static final int MAX_GROWTH = 1 << 18;
    /** Integer cuts that are no further apart count along a window. */
    private static final Rational SMALL_STEP = Rational.of(16);

    private final List<Cut> cuts;
    /** How many steps ahead the next cut that counts is followed. */
    private final int growth;

    private Partition(List<Cut> cuts, int growth) {
        this.cuts = cuts;
        this.growth = growth;
    }

    /** Cell k holds the k-th value of the range. */
    static Partition ofEachValue(Variable.Range range) {
        List<Cut> cuts = new ArrayList<>();
        for (long value = range.low(); value < range.high(); value++) {
            cuts.add(Cut.above(value));
        }
        return new Partition(cuts, 0);
    }

    /** With a window over each gap of at most {@code smallGap} values between neighbours among the cuts. */
    static Partition of(Collection<Cut> cuts, long smallGap) {
        NavigableSet<Cut> all = new TreeSet<>(cuts);
        for (Cut cut : List.copyOf(all)) {
            Cut next = all.higher(cut);
            if (next != null && next.value().subtract(cut.value()).compareTo(Rational.of(smallGap)) <= 0) {
                all.addAll(progression(cut, Rational.ONE, smallGap, next));
            }
        }
        return new Partition(List.copyOf(all), 0);
    }

    public List<Cut> cuts() {
        return cuts;
    }

    /** The cut's position, which is the number of the cell below it; negative if it is not here. */
    int indexOf(Cut cut) {
        return Collections.binarySearch(cuts, cut);
    }

    int cellOf(Rational value) {
        int index = indexOf(new Cut(value, false));
        return index >= 0 ? index : -index - 1;
    }

    @Nullable
    Cut below(int cell) {
        return cell > 0 && cell <= cuts.size() ? cuts.get(cell - 1) : null;
    }

    @Nullable
    Cut above(int cell) {
        return cell < cuts.size() ? cuts.get(cell) : null;
    }

    /** That {@code term} lies in the cell. */
    Expr contains(int cell, Expr term) {
        Cut below = below(cell);
        Cut above = above(cell);
        return Exprs.and(
                below == null ? Exprs.TRUE : Exprs.not(below.exceeds(term)),
                above == null ? Exprs.TRUE : above.exceeds(term));
    }

    /**
     * With new cuts. From the second time on, a cut that steps away from its nearer neighbour is taken for counting,
     * and is followed twice as far as the last one was: so rounds grow with the logarithm of the depth needed.
     */
    Partition refined(Collection<Cut> added, boolean isInteger) {
        NavigableSet<Cut> all = new TreeSet<>(cuts);
        all.addAll(added);
        NavigableSet<Cut> known = new TreeSet<>(all);
        for (Cut cut : added) {
            Cut left = known.lower(new Cut(cut.value(), true));
            Cut right = known.higher(new Cut(cut.value(), false));
            Rational toLeft = left == null ? null : cut.value().subtract(left.value());
            Rational toRight = right == null ? null : right.value().subtract(cut.value());
            if (toLeft != null && (toRight == null || toLeft.compareTo(toRight) <= 0)) {
                all.addAll(count(cut, toLeft, right, isInteger));
            } else if (toRight != null) {
                all.addAll(count(cut, toRight.negate(), left, isInteger));
            }
        }
        return new Partition(List.copyOf(all), Math.min(MAX_GROWTH, Math.max(FIRST_GROWTH, 2 * growth)));
    }

    private List<Cut> count(Cut from, Rational step, @Nullable Cut limit, boolean isInteger) {
        if (isInteger && growth > 0 && step.abs().compareTo(SMALL_STEP) <= 0) {
            long values = (growth + 1L) * step.abs().toLong();
            return progression(from.shifted(step.negate()), Rational.of(step.signum()), values, limit);
        }
        return progression(from, step, growth, limit);
    }

    /** Up to {@code length} steps on from a cut, short of the limit. */
    private static List<Cut> progression(Cut from, Rational step, long length, @Nullable Cut limit) {
        List<Cut> cuts = new ArrayList<>();
        for (Cut cut = from.shifted(step);
                cuts.size() < length && (limit == null || limit.compareTo(cut) * step.signum() > 0);
                cut = cut.shifted(step)) {
            cuts.add(cut);
        }
        return cuts;
    }
}
