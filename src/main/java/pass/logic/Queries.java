package pass.logic;

import java.util.Optional;
import pass.model.Expr;
import pass.model.Exprs;
import pass.model.Formula;
import pass.model.Formula.Atom;
import pass.model.Formula.Measure;
import pass.model.Formula.Operator;
import pass.model.Payoff;
import pass.model.Program;
import pass.model.Query;
import pass.model.Rewards;

/** Reduces operators to the {@link Query} that every engine answers. */
public final class Queries {
    private Queries() {}

    /** For P with an unbounded F, G, U, W or R over expressions, and for R and T with F. */
    public static Optional<Query> of(Operator operator, Program.Kind kind) {
        return path(operator, kind).filter(SimplePath::isUnbounded).flatMap(path -> query(operator, path));
    }

    /** The same without regard to an upper bound: the states in which runs end. */
    static Optional<Query> ends(Operator operator, Program.Kind kind) {
        if (operator.measure() instanceof Measure.RewardBefore before && before.goal() instanceof Atom goal) {
            return Optional.of(query(operator, false, Exprs.TRUE, goal.expr(), false));
        }
        return path(operator, kind).filter(SimplePath::opensAtOnce).flatMap(path -> query(operator, path));
    }

    private static Optional<SimplePath> path(Operator operator, Program.Kind kind) {
        if (operator.measure() instanceof Measure.RewardUntil until) {
            return SimplePath.of(until.path(), kind)
                    .filter(path -> path.operator() == Formula.Temporal.Operator.EVENTUALLY
                            && path.isUnbounded()
                            && !path.isNegated());
        }
        return operator.measure() instanceof Measure.Probability probability
                ? SimplePath.of(probability.path(), kind)
                : Optional.empty();
    }

    private static Optional<Query> query(Operator operator, SimplePath path) {
        if (!(path.right() instanceof Atom atom) || !(path.left() == null || path.left() instanceof Atom)) {
            return Optional.empty();
        }
        Expr left = path.left() instanceof Atom first ? first.expr() : Exprs.TRUE;
        Expr right = atom.expr();
        boolean not = path.isNegated();
        return Optional.of(
                switch (path.operator()) {
                    case NEXT, EVENTUALLY, UNTIL -> query(operator, false, left, right, not);
                    case GLOBALLY -> query(operator, true, right, Exprs.FALSE, not);
                    case WEAK_UNTIL -> query(operator, true, left, right, not);
                    case RELEASE -> query(operator, true, right, Exprs.and(right, left), not);
                });
    }

    private static Query query(Operator operator, boolean isSafety, Expr stay, Expr goal, boolean isNegated) {
        if (isNegated) {
            return query(operator, !isSafety, Exprs.not(goal), Exprs.and(Exprs.not(goal), Exprs.not(stay)), false);
        }
        Rewards rewards = Formulas.rewards(operator.measure());
        Payoff payoff = rewards != null ? Payoff.REWARD : isSafety ? Payoff.SAFETY : Payoff.REACHABILITY;
        return new Query(
                payoff, Formulas.direction(operator), stay, goal, rewards, operator.opponents(), operator.span());
    }
}
