package pass.check;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import pass.model.Direction;
import pass.model.Expr;
import pass.model.Exprs;
import pass.model.Formula;
import pass.model.Formula.Measure;
import pass.model.Formula.Temporal;
import pass.model.Formula.Threshold;
import pass.model.Payoff;
import pass.model.Program;
import pass.model.Query;
import pass.model.Rewards;

/**
 * A property as a question that every engine answers: about an unbounded path formula, in the initial states.
 *
 * @param queries one, or for the range over an MDP's schedulers, the minimum and then the maximum
 * @param end the end of the initial states' values that is asked for; absent for their range
 */
record Reduction(List<Query> queries, @Nullable Direction end, @Nullable Threshold threshold) {
    static Optional<Reduction> of(Formula formula, Program program) {
        if (formula instanceof Formula.Operator operator) {
            return of(operator, null, program);
        } else if (formula instanceof Formula.Filter filter
                && filter.operand() instanceof Formula.Operator operator
                && filter.states() instanceof Formula.Atom states
                && states.expr().equals(program.init().expr())) {
            return switch (filter.kind()) {
                case MIN, MAX, RANGE, FORALL, EXISTS -> of(operator, filter.kind(), program);
                default -> Optional.empty();
            };
        }
        return Optional.empty();
    }

    private static Optional<Reduction> of(Formula.Operator operator, Formula.Filter.@Nullable Kind filter, Program program) {
        Threshold threshold = operator.threshold();
        List<Direction> directions = directions(operator, program);
        List<Query> queries = directions.stream()
                .flatMap(direction -> query(operator, direction).stream())
                .toList();
        Direction end = filter == Formula.Filter.Kind.MIN ? Direction.MIN : filter == Formula.Filter.Kind.MAX ? Direction.MAX : null;
        if (threshold != null) {
            end = filter == Formula.Filter.Kind.EXISTS ? worst(threshold).opposite() : worst(threshold);
        }
        return queries.isEmpty() ? Optional.empty() : Optional.of(new Reduction(queries, end, threshold));
    }

    private static List<Direction> directions(Formula.Operator operator, Program program) {
        if (operator.direction() != null) {
            return List.of(operator.direction());
        } else if (operator.threshold() != null) {
            return List.of(worst(operator.threshold()));
        }
        return program.kind() == Program.Kind.MDP ? List.of(Direction.MIN, Direction.MAX) : List.of(Direction.MAX);
    }

    /** A threshold must hold even at this end. */
    private static Direction worst(Threshold threshold) {
        return threshold.relation().isUpperBound() ? Direction.MAX : Direction.MIN;
    }

    private static Optional<Query> query(Formula.Operator operator, Direction direction) {
        Formula path = operator.measure() instanceof Measure.Probability probability
                ? probability.path()
                : operator.measure() instanceof Measure.RewardUntil until ? until.path() : null;
        Rewards rewards = operator.measure() instanceof Measure.RewardUntil until ? until.rewards() : null;
        if (!(path instanceof Temporal temporal)
                || !temporal.limits().isEmpty()
                || !(temporal.right() instanceof Formula.Atom right)
                || !(temporal.left() == null || temporal.left() instanceof Formula.Atom)
                || (rewards != null && temporal.operator() != Temporal.Operator.EVENTUALLY)) {
            return Optional.empty();
        }
        Expr left = temporal.left() instanceof Formula.Atom atom ? atom.expr() : Expr.TRUE;
        Payoff reaching = rewards == null ? Payoff.REACHABILITY : Payoff.REWARD;
        return Optional.ofNullable(switch (temporal.operator()) {
            case EVENTUALLY, UNTIL -> new Query(reaching, direction, left, right.expr(), rewards, operator.span());
            case GLOBALLY -> new Query(Payoff.SAFETY, direction, right.expr(), Expr.FALSE, null, operator.span());
            case WEAK_UNTIL -> new Query(Payoff.SAFETY, direction, left, right.expr(), null, operator.span());
            case RELEASE -> new Query(Payoff.SAFETY, direction, right.expr(), Exprs.and(right.expr(), left), null, operator.span());
            case NEXT -> null;
        });
    }
}
