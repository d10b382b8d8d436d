package pass.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import pass.model.Checks;
import pass.model.Direction;
import pass.model.Expr;
import pass.model.Exprs;
import pass.model.Formula;
import pass.model.Formula.Measure;
import pass.model.Formula.Relation;
import pass.model.InputException;
import pass.model.Op;
import pass.model.Program;
import pass.model.Rational;
import pass.model.Real;
import pass.model.Rewards;
import pass.model.Span;
import pass.model.Type;

/** Lowers the operators P, R, S and T and the temporal operators, and checks their thresholds and bounds. */
final class OperatorLowering {
    private final Lowering operands;
    private final Program program;

    OperatorLowering(Lowering operands, Program program) {
        this.operands = operands;
        this.program = program;
    }

    Formula path(Node node) {
        Formula path = operands.typed(node, Type.BOOL, "a path formula", true);
        return path instanceof Formula.Atom atom
                ? new Formula.Atom(Checks.discharge(atom.expr(), Exprs.TRUE), atom.span())
                : path;
    }

    Formula measurement(Node.Measurement node) {
        Span span = node.span();
        if (node.rewards() != null && node.letter() != 'R') {
            throw new InputException(node.rewards().span(), "only R takes a reward structure");
        }
        Measure measure = switch (node.letter()) {
            case 'P' -> new Measure.Probability(path(node.body()));
            case 'S' -> new Measure.LongRunProbability(operands.typed(node.body(), Type.BOOL, "what S counts", false));
            case 'T' -> new Measure.RewardUntil(time(span), path(node.body()));
            default -> reward(rewards(node.rewards(), span), node.body());
        };
        Node.Limit threshold = node.threshold();
        if (threshold == null) {
            return new Formula.Operator(measure, node.direction(), null, span);
        }
        Span place = threshold.value().span();
        Expr bound = operands.constant(threshold.value(), Type.REAL, "a threshold");
        Real value = Lowering.evaluate(bound, place);
        if ((node.letter() == 'P' || node.letter() == 'S')
                && (value.upper().signum() < 0 || value.lower().compareTo(Rational.ONE) > 0)) {
            throw new InputException(place, "a probability lies between 0 and 1, but this is " + value);
        }
        Relation relation = threshold.relation();
        if (node.direction() == null) {
            return new Formula.Operator(measure, null, new Formula.Threshold(relation, value), span);
        }
        // Storm's Pmax>=p is about one scheduler, where a plain threshold is about all.
        Formula optimum = new Formula.Operator(measure, node.direction(), null, span);
        Formula atom = new Formula.Atom(bound, place);
        Op op = relation.holds(0) ? Op.LE : Op.LT;
        return relation.isUpperBound()
                ? operands.apply(op, span, optimum, atom)
                : operands.apply(op, span, atom, optimum);
    }

    /** The coalition pushes the value in the direction written, or else so as to meet the threshold. */
    Formula coalition(Node.Coalition coalition) {
        Node.Measurement node = (Node.Measurement) coalition.operator();
        Span span = coalition.span();
        if (program.kind() != Program.Kind.MDP) {
            throw new InputException(span, "a coalition needs a game or an MDP");
        }
        Formula.Operator plain = (Formula.Operator) measurement(
                new Node.Measurement(node.letter(), node.rewards(), null, node.threshold(), node.body(), node.span()));
        Formula.Threshold threshold = plain.threshold();
        Direction direction = node.direction();
        if (direction == null) {
            if (threshold == null) {
                throw new InputException(node.span(), "a coalition's query needs min or max");
            }
            direction = threshold.relation().isUpperBound() ? Direction.MIN : Direction.MAX;
        }
        Set<Integer> opponents =
                program.players().isEmpty() ? Set.of() : Players.outside(coalition.members(), program.players());
        boolean isLongRun = plain.measure() instanceof Measure.LongRunProbability
                || plain.measure() instanceof Measure.LongRunReward;
        // In an MDP, as in PRISM, the empty coalition only turns "some scheduler" into "all".
        if (coalition.members().isEmpty() && (!opponents.isEmpty() || node.direction() == null)) {
            return new Formula.Operator(plain.measure(), direction.opposite(), threshold, span);
        } else if (isLongRun && !opponents.isEmpty()) {
            throw Hints.unsupported("long-run averages against opponents", span);
        }
        return new Formula.Operator(plain.measure(), direction, threshold, opponents, span);
    }

    private static Rewards time(Span span) {
        return new Rewards("", List.of(new Rewards.Item(null, Exprs.TRUE, Exprs.of(1), span)));
    }

    private Measure reward(Rewards rewards, Node body) {
        if (body instanceof Node.Before before) {
            if (before.onlyIfReached() && !countsSteps()) {
                throw Hints.unsupported("F0 rewards of CTMCs", before.span());
            }
            Formula goal = operands.typed(before.goal(), Type.BOOL, "the target of Fc or F0", false);
            return new Measure.RewardBefore(rewards, goal, before.onlyIfReached());
        }
        if (!(body instanceof Node.Window window)) {
            return new Measure.RewardUntil(rewards, path(body));
        } else if (window.time() == null) {
            return window.letter() == 'S'
                    ? new Measure.LongRunReward(rewards)
                    : new Measure.CumulativeReward(rewards, null);
        }
        Real time = bound(window.time(), countsSteps());
        return window.letter() == 'I'
                ? new Measure.InstantReward(rewards, time)
                : new Measure.CumulativeReward(rewards, time);
    }

    /** By name, by position from 1, or the first. */
    private Rewards rewards(@Nullable Node reference, Span operator) {
        List<Rewards> all = program.rewards();
        if (reference instanceof Node.Quoted name) {
            for (Rewards rewards : all) {
                if (rewards.name().equals(name.text())) {
                    return rewards;
                }
            }
            List<String> names = all.stream().map(Rewards::name).toList();
            throw Hints.unknown("reward structure", name.text(), name.span(), names);
        } else if (all.isEmpty()) {
            throw new InputException(
                    operator, "the model has no reward structure", "hint: T=? [ F ... ] counts steps or time");
        } else if (reference == null) {
            return all.get(0);
        }
        Expr number = operands.constant(reference, Type.INT, "the number of a reward structure");
        Rational index = Lowering.exact(number, reference.span());
        if (index.signum() <= 0 || index.compareTo(Rational.of(all.size())) > 0) {
            throw new InputException(
                    reference.span(),
                    "there is no reward structure " + index + ": they are numbered from 1 to " + all.size());
        }
        return all.get((int) index.toLong() - 1);
    }

    Formula temporal(Node.Temporal node) {
        if (node.operator() == Formula.Temporal.Operator.NEXT && !node.limits().isEmpty()) {
            throw new InputException(node.span(), "X takes no bound");
        }
        List<Formula.Limit> limits = new ArrayList<>();
        Real start = Real.ZERO;
        for (Node.Limit limit : node.limits()) {
            Rewards rewards = limit.rewards() == null ? null : rewards(limit.rewards(), node.span());
            Real value = bound(limit.value(), rewards == null && countsSteps());
            if (rewards == null && !limit.relation().isUpperBound()) {
                start = value;
            } else if (rewards == null && isEmpty(start, limit.relation(), value)) {
                throw new InputException(limit.value().span(), "this bound leaves no step or time at all");
            }
            limits.add(new Formula.Limit(rewards, limit.relation(), value));
        }
        Formula left = node.left() == null ? null : path(node.left());
        Formula right = path(node.right());
        boolean skipsStart = left != null && !countsSteps() && limits.removeIf(OperatorLowering::isJustAfterStart);
        Formula.Temporal temporal =
                new Formula.Temporal(node.operator(), left, right, List.copyOf(limits), node.span());
        return left != null && skipsStart ? afterStart(temporal, left) : temporal;
    }

    private static boolean isJustAfterStart(Formula.Limit limit) {
        return limit.rewards() == null
                && limit.relation() == Relation.GT
                && limit.value().equals(Real.ZERO);
    }

    /** With the bound {@code >0}. A CTMC spends some time in its first state, which so comes before the window too. */
    private static Formula afterStart(Formula.Temporal temporal, Formula left) {
        Span span = temporal.span();
        return switch (temporal.operator()) {
            case WEAK_UNTIL -> logic(Op.OR, span, logic(Op.NOT, span, left), temporal);
            case RELEASE -> logic(Op.OR, span, left, temporal);
            default -> logic(Op.AND, span, left, temporal);
        };
    }

    private static Formula logic(Op op, Span span, Formula... args) {
        return new Formula.Compound(op, List.of(args), Type.BOOL, span);
    }

    private static boolean isEmpty(Real start, Relation relation, Real end) {
        return !relation.holds(start.lower().compareTo(end.upper()));
    }

    private boolean countsSteps() {
        return program.kind() != Program.Kind.CTMC;
    }

    private Real bound(Node node, boolean steps) {
        Real value = Lowering.evaluate(operands.constant(node, Type.REAL, "a bound"), node.span());
        if (value.upper().signum() < 0) {
            throw new InputException(node.span(), "a bound cannot be negative, but this is " + value);
        } else if (steps && !(value.isExact() && value.lower().isInteger())) {
            throw new InputException(node.span(), "a number of steps must be whole, but this is " + value);
        }
        return value;
    }
}
