package pass.syntax;

import static pass.syntax.PrismParser.*;

import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;
import pass.model.Direction;
import pass.model.Formula.Relation;
import pass.model.Formula.Temporal;
import pass.model.InputException;
import pass.model.Span;

/** Turns the parser's path formulas and P, R, S and T operators into nodes. */
final class PropertyNodeBuilder {
    private final Source source;
    private final NodeBuilder nodes;

    PropertyNodeBuilder(Source source, NodeBuilder nodes) {
        this.source = source;
        this.nodes = nodes;
    }

    Node path(PathContext path) {
        Node left = unaryPath(path.left);
        return path.operator == null
                ? left
                : new Node.Temporal(
                        operator(path.operator), left, unaryPath(path.right), limits(path.bounds), source.span(path));
    }

    private Node unaryPath(UnaryPathContext path) {
        return path.operator == null
                ? nodes.expr(path.state)
                : new Node.Temporal(
                        operator(path.operator), null, unaryPath(path.inner), limits(path.bounds), source.span(path));
    }

    private Temporal.Operator operator(Token token) {
        return switch (source.text(token)) {
            case "X" -> Temporal.Operator.NEXT;
            case "F" -> Temporal.Operator.EVENTUALLY;
            case "G" -> Temporal.Operator.GLOBALLY;
            case "U" -> Temporal.Operator.UNTIL;
            case "W" -> Temporal.Operator.WEAK_UNTIL;
            default -> Temporal.Operator.RELEASE;
        };
    }

    private List<Node.Limit> limits(@Nullable LimitsContext bounds) {
        List<Node.Limit> limits = new ArrayList<>();
        for (int i = 0; bounds != null && i < bounds.all.size(); i++) {
            LimitContext limit = bounds.all.get(i);
            Node rewards = optional(limit.rewards);
            if (!bounds.units.isEmpty()) {
                checkUnit(source.nameOf(bounds.units.get(i)), rewards != null);
            }
            if (limit.relation == null || limit.relation.getType() == EQ) {
                boolean interval = limit.relation == null;
                limits.add(new Node.Limit(rewards, Relation.GE, nodes.expr(interval ? limit.low : limit.value)));
                limits.add(new Node.Limit(rewards, Relation.LE, nodes.expr(interval ? limit.high : limit.value)));
            } else {
                limits.add(new Node.Limit(rewards, relation(limit.relation), nodes.expr(limit.value)));
            }
        }
        return limits;
    }

    private static void checkUnit(Node.Name unit, boolean hasRewards) {
        if (!(hasRewards ? List.of("rew", "reward") : List.of("steps", "time")).contains(unit.text())) {
            throw new InputException(unit.span(), "a bound in braces starts with steps, time or rew{\"name\"}");
        }
    }

    private static Relation relation(Token token) {
        return switch (token.getType()) {
            case LT -> Relation.LT;
            case LE -> Relation.LE;
            case GE -> Relation.GE;
            default -> Relation.GT;
        };
    }

    Node measurement(MeasurementContext operator) {
        Span span = source.span(operator);
        String word = source.text(operator.operator);
        StringBuilder optimum = new StringBuilder(word.substring(1));
        for (Token direction : operator.directions) {
            optimum.append(source.text(direction));
        }
        if (optimum.length() > "min".length()) {
            return new Node.Unsupported("the operators of interval models (" + word.charAt(0) + optimum + ")", span);
        } else if (operator.modifier != null) {
            return new Node.Unsupported("modifiers of operators", source.span(operator.modifier));
        } else if (operator.divisor != null) {
            return new Node.Unsupported("ratios of rewards", span);
        }
        Node measurement = new Node.Measurement(
                word.charAt(0),
                optional(operator.rewards),
                optimum.isEmpty() ? null : "min".contentEquals(optimum) ? Direction.MIN : Direction.MAX,
                operator.relation == null
                        ? null
                        : new Node.Limit(null, relation(operator.relation), nodes.expr(operator.threshold)),
                body(operator),
                span);
        return operator.states == null
                ? measurement
                : new Node.Filter(oldFilterKind(operator), measurement, nodes.expr(operator.states), span);
    }

    /** {@code goal} is absent if it has a prefix. A filter in braces goes around the coalition. */
    Node coalition(OperandContext coalition, @Nullable Node goal, Span span) {
        List<Node.Name> members = coalition.members.stream().map(source::nameOf).toList();
        if (goal instanceof Node.Filter filter && coalition.goal.measured != null) {
            return new Node.Filter(
                    filter.kind(), new Node.Coalition(members, filter.operand(), span), filter.states(), span);
        } else if (goal instanceof Node.Measurement) {
            return new Node.Coalition(members, goal, span);
        }
        return goal instanceof Node.Unsupported
                ? goal
                : new Node.Unsupported("coalitions with anything but one P or R operator", span);
    }

    private Node body(MeasurementContext operator) {
        Token word = operator.window;
        if (word == null) {
            return path(operator.body);
        }
        return word.getType() == GAME_REWARD
                ? new Node.Before(path(operator.body), source.text(word).equals("F0"), source.span(word))
                : new Node.Window(source.text(word).charAt(0), optional(operator.time), source.span(word));
    }

    private Node.Name oldFilterKind(MeasurementContext operator) {
        String kind = operator.relation == null ? "state" : "forall";
        for (int i = 0; i < operator.extremes.size(); i++) {
            String extreme = source.text(operator.extremes.get(i));
            kind = i == 0 || extreme.equals(kind) ? extreme : "range";
        }
        return new Node.Name(kind, source.span(operator.states));
    }

    private @Nullable Node optional(@Nullable ExprContext expr) {
        return expr == null ? null : nodes.expr(expr);
    }
}
