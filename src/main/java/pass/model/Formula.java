package pass.model;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A typed state or path formula. Labels, "init" and "deadlock" among them, and references to named properties are
 * written out, and whatever has no property operator inside is a single {@link Atom}.
 */
public sealed interface Formula {
    Type type();

    Span span();

    record Atom(Expr expr, Span span) implements Formula {
        @Override
        public Type type() {
            return expr.type();
        }
    }

    /** Logic or arithmetic on operands of which at least one is no atom. */
    record Compound(Op op, List<Formula> args, Type type, Span span) implements Formula {}

    /** A path operator. X, F and G have no left operand. */
    record Temporal(Operator operator, @Nullable Formula left, Formula right, List<Limit> limits, Span span)
            implements Formula {
        public enum Operator {
            NEXT,
            EVENTUALLY,
            GLOBALLY,
            UNTIL,
            WEAK_UNTIL,
            RELEASE
        }

        @Override
        public Type type() {
            return Type.BOOL;
        }
    }

    /** One end of a bound on steps or time, or on {@code rewards} where they are given. */
    record Limit(@Nullable Rewards rewards, Relation relation, Real value) {}

    /**
     * P, R, T or S.
     *
     * @param direction absent for a plain {@code =?}, and for a threshold that must hold under all schedulers
     * @param threshold absent for a query
     * @param opponents as in a {@link Query}
     */
    record Operator(
            Measure measure,
            @Nullable Direction direction,
            @Nullable Threshold threshold,
            Set<Integer> opponents,
            Span span)
            implements Formula {
        public Operator(Measure measure, @Nullable Direction direction, @Nullable Threshold threshold, Span span) {
            this(measure, direction, threshold, Set.of(), span);
        }

        @Override
        public Type type() {
            return threshold == null ? Type.REAL : Type.BOOL;
        }
    }

    record Threshold(Relation relation, Real value) {}

    enum Relation {
        LT,
        LE,
        GE,
        GT;

        /** Whether it holds of two numbers that compare as {@code sign}. */
        public boolean holds(int sign) {
            return switch (this) {
                case LT -> sign < 0;
                case LE -> sign <= 0;
                case GE -> sign >= 0;
                case GT -> sign > 0;
            };
        }

        public boolean isUpperBound() {
            return this == LT || this == LE;
        }
    }

    /** What an {@link Operator} measures. T is a reward of 1 in every state. */
    sealed interface Measure {
        record Probability(Formula path) implements Measure {}

        record LongRunProbability(Formula states) implements Measure {}

        /** Collected until a co-safe path formula, most often an F, is fulfilled. */
        record RewardUntil(Rewards rewards, Formula path) implements Measure {}

        /** Collected until a goal, or for ever (Fc). With {@code onlyIfReached} (F0), a miss is worth 0. */
        record RewardBefore(Rewards rewards, Formula goal, boolean onlyIfReached) implements Measure {}

        /** Collected up to a step or time, or for ever. */
        record CumulativeReward(Rewards rewards, @Nullable Real limit) implements Measure {}

        record InstantReward(Rewards rewards, Real time) implements Measure {}

        record LongRunReward(Rewards rewards) implements Measure {}
    }

    /** A (on all paths) or E (on some). */
    record Quantified(boolean universal, Formula path, Span span) implements Formula {
        @Override
        public Type type() {
            return Type.BOOL;
        }
    }

    /** A filter, the old form in braces too, over the reachable states that satisfy {@code states}. */
    record Filter(Kind kind, Formula operand, Formula states, Type type, Span span) implements Formula {
        public enum Kind {
            MIN,
            MAX,
            ARGMIN,
            ARGMAX,
            COUNT,
            SUM,
            AVG,
            FIRST,
            RANGE,
            FORALL,
            EXISTS,
            STATE,
            PRINT,
            PRINTALL
        }
    }
}
