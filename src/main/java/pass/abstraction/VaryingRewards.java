package pass.abstraction;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import pass.model.Bounds;
import pass.model.Expr;
import pass.model.Exprs;
import pass.model.Linear;
import pass.model.Rational;
import pass.model.Rewards;
import pass.model.Type;
import pass.model.Valuation;
import pass.model.Variable;

/** The rewards whose values read variables that are not exact. Each is a multiple of a term, and so has a range. */
final class VaryingRewards {
    /** Rewards between two numbers; an absent end is infinite. */
    record Range(@Nullable Rational least, @Nullable Rational most) {
        static final Range ZERO = new Range(Rational.ZERO, Rational.ZERO);

        Range add(Range other) {
            return new Range(
                    least == null || other.least == null ? null : least.add(other.least),
                    most == null || other.most == null ? null : most.add(other.most));
        }

        Range hull(Range other) {
            return new Range(
                    least == null || other.least == null ? null : least.min(other.least),
                    most == null || other.most == null ? null : most.max(other.most));
        }

        Range times(Rational factor) {
            Rational a = least == null ? null : least.multiply(factor);
            Rational b = most == null ? null : most.multiply(factor);
            return factor.signum() > 0 ? new Range(a, b) : new Range(b, a);
        }

        @Nullable
        Rational exact() {
            return least != null && least.equals(most) ? least : null;
        }

        Bounds bounds() {
            return new Bounds(
                    least == null ? Double.NEGATIVE_INFINITY : least.roundDown(),
                    most == null ? Double.POSITIVE_INFINITY : most.roundUp());
        }
    }

    /** Pays {@code factor * term + constant} where the guard, which is the quotient's, holds. */
    private record Item(@Nullable String action, Expr guard, Expr term, Rational factor, Rational constant) {}

    private final Encoding encoding;
    private final List<Item> items = new ArrayList<>();

    VaryingRewards(Encoding encoding) {
        this.encoding = encoding;
        List<Rewards.Item> all = encoding.problem().rewardItems();
        Rewards guards = encoding.quotient().query().rewards();
        for (int i = 0; guards != null && i < all.size(); i++) {
            if (varies(all.get(i).value(), encoding.precision().exact())) {
                Linear value = Linear.of(all.get(i).value());
                Expr guard = guards.items().get(i).guard();
                items.add(new Item(
                        all.get(i).action(), guard, Predicate.termOf(value), value.content(), value.constant()));
            }
        }
    }

    static boolean varies(Expr value, Set<Variable> exact) {
        return !exact.containsAll(Atoms.operands(Linear.of(value).toExpr()));
    }

    /** Each reward's sign, and the range of a variable that is paid. */
    static List<Predicate> predicatesNeeded(Problem problem, Set<Variable> exact) {
        List<Predicate> needed = new ArrayList<>();
        for (Rewards.Item item : problem.rewardItems()) {
            if (varies(item.value(), exact)) {
                Linear value = Linear.of(item.value());
                for (boolean isStrict : new boolean[] {true, false}) {
                    Predicate.compare(value, isStrict, predicate -> {
                        needed.add(predicate);
                        return Exprs.TRUE;
                    });
                }
                if (Predicate.termOf(value) instanceof Variable paid) {
                    needed.addAll(Atoms.of(paid.admits(paid), exact));
                }
            }
        }
        return needed;
    }

    boolean isEmpty() {
        return items.isEmpty();
    }

    /** What a state pays, if the action is null, or else that action in it. */
    Range paid(Valuation state, @Nullable String action) {
        return paid(state, action, Map.of());
    }

    /** The same where some terms have known values. */
    Range paid(Valuation state, @Nullable String action, Map<Expr, Rational> known) {
        Range sum = Range.ZERO;
        for (Item item : items) {
            if (Objects.equals(item.action(), action) && state.satisfies(item.guard())) {
                Rational value = known.get(item.term());
                Range values = value != null ? new Range(value, value) : range(item.term(), state);
                sum = sum.add(values.times(item.factor())).add(new Range(item.constant(), item.constant()));
            }
        }
        return sum;
    }

    /** Predicates that narrow what a state and these actions in it pay. */
    List<Predicate> narrowing(Valuation state, Set<String> actions) {
        List<Predicate> predicates = new ArrayList<>();
        for (Item item : items) {
            Range range = range(item.term(), state);
            if ((item.action() == null || actions.contains(item.action()))
                    && range.exact() == null
                    && state.satisfies(item.guard())) {
                Rational inside = inside(range, item.term().type());
                predicates.add(new Predicate(item.term(), new Cut(inside, false)));
                if (item.term().type() == Type.REAL) {
                    predicates.add(new Predicate(item.term(), new Cut(inside, true)));
                }
            }
        }
        return predicates;
    }

    /** Integers are counted from an end, and reals are halved. */
    private static Rational inside(Range range, Type type) {
        Rational least = range.least();
        Rational most = range.most();
        if (least == null) {
            return most == null ? Rational.ZERO : most.subtract(Rational.ONE);
        } else if (type == Type.INT) {
            return least;
        }
        return most == null ? least.add(Rational.ONE) : least.add(most).divide(Rational.of(2));
    }

    private Range range(Expr term, Valuation state) {
        Partition partition = encoding.precision().partition(term);
        int cell = (int) state.get(encoding.quotient().cell(term)).toLong();
        Cut below = partition.below(cell);
        Cut above = partition.above(cell);
        Rational gap = term.type() == Type.INT ? Rational.ONE : Rational.ZERO;
        return new Range(below == null ? null : below.value().add(gap), above == null ? null : above.value());
    }
}
