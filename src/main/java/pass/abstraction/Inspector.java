package pass.abstraction;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import pass.abstraction.Encoding.Slot;
import pass.model.Expr;
import pass.model.Exprs;
import pass.model.Interval;
import pass.model.Rational;
import pass.model.Type;

/** Tells what holds throughout an abstract state. For one thread. */
public final class Inspector {
    private record Subject(Expr expr, Expr assumption) {}

    private final Encoding encoding;
    private final VaryingRewards rewards;
    private final Map<Subject, Cluster> clusters = new HashMap<>();

    Inspector(Encoding encoding) {
        this.encoding = encoding;
        rewards = new VaryingRewards(encoding);
    }

    /** Whether a condition holds in all of a state. */
    public boolean always(long[] state, Expr condition) {
        return !encoding.oracle().mayHold(region(state, condition, Exprs.TRUE), Exprs.not(condition));
    }

    /** Whether a condition holds in a part of a state only. */
    boolean isOpen(long[] state, Expr condition) {
        return encoding.oracle()
                        .answers(region(state, condition, Exprs.TRUE), List.of(Question.whether(condition)))
                        .size()
                > 1;
    }

    /** Encloses an integer expression's values in the part of a state where an assumption holds. */
    public Interval range(long[] state, Expr expr, Expr assumption) {
        return ZoneSearch.range(
                region(state, expr, assumption), expr, encoding.oracle().budget());
    }

    /**
     * The values in a term's cell, rounded outwards. Only a side without a cut has no bound: one beyond the longs stops
     * just short of that.
     */
    public Interval cell(long[] state, Expr term) {
        Slot slot = encoding.termSlot(term, term);
        Cut below = slot.question().partition().below(slot.cell(state));
        Cut above = slot.question().partition().above(slot.cell(state));
        int gap = term.type() == Type.INT ? 1 : 0;
        return new Interval(
                below == null
                        ? Long.MIN_VALUE
                        : Math.max(
                                Long.MIN_VALUE + 1,
                                Interval.of(below.value().add(Rational.of(gap))).low()),
                above == null
                        ? Long.MAX_VALUE
                        : Math.min(
                                Long.MAX_VALUE - 1, Interval.of(above.value()).high()));
    }

    /** The same state, but that a term has this value. */
    public long[] with(long[] state, Expr term, long value) {
        Slot slot = encoding.termSlot(term, term);
        long[] changed = state.clone();
        changed[slot.field().word()] &= ~slot.field().mask();
        changed[slot.field().word()] |=
                slot.field().bits(slot.question().partition().cellOf(Rational.of(value)));
        return changed;
    }

    /**
     * What a state, or an action in it, pays by the rewards that read terms, where one term has a given value. Null if
     * that does not settle it.
     */
    public @Nullable Rational varyingReward(long[] state, @Nullable String action, Expr term, long value) {
        return rewards.paid(encoding.layout().unpack(state), action, Map.of(term, Rational.of(value)))
                .exact();
    }

    /** The part of a state that bears on an expression. */
    private Region region(long[] state, Expr expr, Expr assumption) {
        return clusters.computeIfAbsent(new Subject(expr, assumption), subject -> {
                    Cluster.Parts parts = new Cluster.Parts();
                    parts.sources().addAll(encoding.terms());
                    parts.subjects().add(expr);
                    parts.conditions().addAll(assumption.conjuncts());
                    return new AbstractMove(encoding, parts, 0, encoding::isUnknown)
                            .clusters()
                            .get(0);
                })
                .region(state);
    }
}
