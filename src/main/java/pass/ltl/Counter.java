package pass.ltl;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import pass.model.Command;
import pass.model.Expr;
import pass.model.Exprs;
import pass.model.Formula.Limit;
import pass.model.InputException;
import pass.model.Op;
import pass.model.Rational;
import pass.model.Rewards;
import pass.model.Span;
import pass.model.Type;
import pass.model.Variable;

/** Counts the steps, or a reward, in a whole number of units, and says whether the count is within its bounds. */
final class Counter {
    private final @Nullable Rewards rewards;
    /** The units that make 1. */
    private final Rational scale;

    private final boolean onlyGrows;
    private final Variable variable;
    private final @Nullable Rational least;
    private final @Nullable Rational most;
    /** From here on, a count that only grows makes no difference. */
    private final Rational ceiling;

    /** The limits are all on the steps, or all on one reward structure. */
    Counter(String name, List<Limit> limits, Span span) {
        rewards = limits.get(0).rewards();
        scale = rewards == null ? Rational.ONE : scale(rewards, span);
        onlyGrows = rewards == null || !rewards.mayBeNegative();
        Rational low = null;
        Rational high = null;
        for (Limit limit : limits) {
            if (!limit.value().isExact()) {
                throw new InputException(span, "a bound on a reward must be rational, but this is " + limit.value());
            }
            Rational units = limit.value().lower().multiply(scale);
            boolean isStrict = !limit.relation().holds(0);
            if (limit.relation().isUpperBound()) {
                Rational last = isStrict ? units.ceil().subtract(Rational.ONE) : units.floor();
                high = high == null ? last : high.min(last);
            } else {
                Rational first = isStrict ? units.floor().add(Rational.ONE) : units.ceil();
                low = low == null ? first : low.max(first);
            }
        }
        least = low;
        most = high;
        ceiling = high != null ? high.add(Rational.ONE) : Objects.requireNonNull(low);
        variable = onlyGrows && ceiling.isLong()
                ? Variable.bounded(name, 0, ceiling.toLong())
                : new Variable(name, Type.INT, null);
    }

    Expr isWithin() {
        return Exprs.and(
                least == null ? Exprs.TRUE : Exprs.le(Exprs.of(least), variable),
                most == null ? Exprs.TRUE : Exprs.le(variable, Exprs.of(most)));
    }

    /** Whether the count can be within its bounds after a further step. */
    Expr mayGoOn() {
        if (most == null || !onlyGrows) {
            return Exprs.TRUE;
        }
        return rewards == null ? Exprs.lt(variable, Exprs.of(most)) : Exprs.le(variable, Exprs.of(most));
    }

    void addTo(Observed observed) {
        observed.declare(variable);
        Map<Expr, List<Command>> byGain = new HashMap<>();
        observed.observe(action -> byGain.computeIfAbsent(gain(action), gain -> commands(gain, observed)));
        // A deadlock's steps can help only by bringing the count into its bounds, but then every counter sees them.
        Expr gain = gain(Observed.IDLE);
        if (least != null) {
            observed.idleWhile(Exprs.and(Exprs.lt(variable, Exprs.of(least)), Exprs.lt(Exprs.of(0), gain)));
        }
        if (most != null && !onlyGrows) {
            observed.idleWhile(Exprs.and(Exprs.lt(Exprs.of(most), variable), Exprs.lt(gain, Exprs.of(0))));
        }
    }

    private List<Command> commands(Expr gain, Observed observed) {
        if (gain.equals(Exprs.of(0))) {
            return List.of();
        }
        Expr sum = Exprs.add(variable, gain);
        if (!onlyGrows) {
            return List.of(observed.command(Exprs.TRUE, variable, sum));
        }
        Expr fits = Exprs.le(sum, Exprs.of(ceiling));
        return rewards == null && most != null
                ? List.of(observed.command(mayGoOn(), variable, sum))
                : List.of(
                        observed.command(fits, variable, sum),
                        observed.command(Exprs.not(fits), variable, Exprs.of(ceiling)));
    }

    /** The units that a step with this action adds. */
    private Expr gain(String action) {
        if (rewards == null) {
            return Exprs.of(1);
        }
        List<Expr> gains = new ArrayList<>(List.of(Exprs.of(0)));
        for (Rewards.Item item : rewards.items()) {
            if (item.action() == null || item.action().equals(action)) {
                Expr units = Exprs.apply(Op.FLOOR, Exprs.multiply(Exprs.of(scale), item.value()));
                gains.add(Exprs.ite(item.guard(), units, Exprs.of(0)));
            }
        }
        return Exprs.add(gains.toArray(Expr[]::new));
    }

    private static Rational scale(Rewards rewards, Span span) {
        BigInteger scale = BigInteger.ONE;
        for (Rewards.Item item : rewards.items()) {
            scale = lcm(scale, denominator(item.value(), span));
        }
        return Rational.of(scale);
    }

    /** A number that makes every value of the expression whole. */
    private static BigInteger denominator(Expr value, Span span) {
        if (value.type() != Type.REAL) {
            return BigInteger.ONE;
        } else if (value instanceof Expr.Literal literal) {
            return literal.value().denominator();
        } else if (value instanceof Expr.Apply apply) {
            List<Expr> args = apply.args();
            if (apply.op() == Op.DIV
                    && args.get(1) instanceof Expr.Literal divisor
                    && divisor.value().signum() != 0) {
                return denominator(args.get(0), span)
                        .multiply(divisor.value().numerator().abs());
            } else if (List.of(Op.ITE, Op.ADD, Op.MUL, Op.MIN, Op.MAX).contains(apply.op())) {
                return args.stream()
                        .map(arg -> denominator(arg, span))
                        .reduce(BigInteger.ONE, apply.op() == Op.MUL ? BigInteger::multiply : Counter::lcm);
            }
        }
        throw new InputException(
                span,
                "a bounded reward must be a whole multiple of some fraction, and " + value + " may not be",
                "hint: it may divide by constants only, and read no variable of type double");
    }

    private static BigInteger lcm(BigInteger first, BigInteger second) {
        return first.divide(first.gcd(second)).multiply(second);
    }
}
