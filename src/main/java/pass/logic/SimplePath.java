package pass.logic;

import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import pass.model.Exprs;
import pass.model.Formula;
import pass.model.Formula.Atom;
import pass.model.Formula.Limit;
import pass.model.Formula.Temporal;
import pass.model.Op;
import pass.model.Payoff;
import pass.model.Program;
import pass.model.Real;

/**
 * A path formula that needs no automaton: a state formula, or one temporal operator over state formulas with no bound
 * on rewards, or the negation of either.
 *
 * @param countsSteps whether the window is one of steps, as it is for X in a CTMC too
 */
record SimplePath(
        Temporal.Operator operator,
        @Nullable Formula left,
        Formula right,
        Window window,
        boolean countsSteps,
        boolean isNegated) {

    /** The sets of a {@link Path} in three values. */
    record Sets(Payoff payoff, Truth before, Truth stay, Truth goal) {
        boolean isDecided() {
            return before.isDecided() && stay.isDecided() && goal.isDecided();
        }

        /** The most runs that can satisfy the formula, or the fewest. */
        Path path(boolean atMost) {
            return new Path(
                    payoff,
                    before.where(atMost == (payoff == Payoff.REACHABILITY)),
                    stay.where(atMost),
                    goal.where(atMost));
        }

        Sets not() {
            Payoff other = payoff == Payoff.SAFETY ? Payoff.REACHABILITY : Payoff.SAFETY;
            return new Sets(other, before, goal.not(), goal.not().and(stay.not()));
        }
    }

    static Optional<SimplePath> of(Formula path, Program.Kind kind) {
        if (Formulas.isStateFormula(path)) {
            return Optional.of(after(Real.ZERO, path));
        } else if (path instanceof Formula.Compound not && not.op() == Op.NOT) {
            return of(not.args().get(0), kind).map(SimplePath::not);
        } else if (!(path instanceof Temporal temporal)
                || !Formulas.parts(temporal).stream().allMatch(Formulas::isStateFormula)
                || temporal.limits().stream().anyMatch(limit -> limit.rewards() != null)) {
            return Optional.empty();
        } else if (temporal.operator() == Temporal.Operator.NEXT) {
            return Optional.of(after(Real.ONE, temporal.right()));
        } else {
            boolean countsSteps = kind != Program.Kind.CTMC;
            return window(temporal, countsSteps)
                    .map(window -> new SimplePath(
                            temporal.operator(), temporal.left(), temporal.right(), window, countsSteps, false));
        }
    }

    private static SimplePath after(Real steps, Formula state) {
        return new SimplePath(Temporal.Operator.EVENTUALLY, null, state, new Window(steps, steps), true, false);
    }

    /** Empty if no step is left, which takes several bounds. At any given time, a CTMC almost surely does not move. */
    private static Optional<Window> window(Temporal temporal, boolean countsSteps) {
        Real from = Real.ZERO;
        Real to = null;
        for (Limit limit : temporal.limits()) {
            Real gap = countsSteps && !limit.relation().holds(0) ? Real.ONE : Real.ZERO;
            if (limit.relation().isUpperBound()) {
                Real last = limit.value().add(gap.negate());
                to = to == null ? last : to.min(last);
            } else {
                from = from.max(limit.value().add(gap));
            }
        }
        return to != null && to.upper().compareTo(from.lower()) < 0
                ? Optional.empty()
                : Optional.of(new Window(from, to));
    }

    SimplePath not() {
        return new SimplePath(operator, left, right, window, countsSteps, !isNegated);
    }

    boolean opensAtOnce() {
        return window.from().equals(Real.ZERO);
    }

    boolean isUnbounded() {
        return opensAtOnce() && window.to() == null;
    }

    /** PRISM reads bounds on W as those on the U in {@code !((a & !b) U (!a & !b))}. */
    Sets sets(Function<Formula, Truth> truth, int states) {
        Truth all = Truth.constant(states, true);
        Truth second = truth.apply(right);
        Truth first = left == null ? all : truth.apply(whereItCounts(left));
        Sets sets = switch (operator) {
            case NEXT, EVENTUALLY, UNTIL -> new Sets(Payoff.REACHABILITY, first, first, second);
            case GLOBALLY -> new Sets(Payoff.SAFETY, all, second, all.not());
            case WEAK_UNTIL -> new Sets(Payoff.SAFETY, first.and(second.not()), first, second);
            case RELEASE -> new Sets(Payoff.SAFETY, first.not(), second, second.and(first));
        };
        return isNegated ? sets.not() : sets;
    }

    /** The left operand may be faulty where the right one decides. */
    private Formula whereItCounts(Formula first) {
        if (!opensAtOnce() || !(first instanceof Atom a) || !(right instanceof Atom b)) {
            return first;
        }
        boolean isRelease = operator == Temporal.Operator.RELEASE;
        return new Atom(isRelease ? Exprs.and(b.expr(), a.expr()) : Exprs.or(b.expr(), a.expr()), a.span());
    }
}
