package pass.ltl;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import pass.model.Expr;
import pass.model.Exprs;
import pass.model.Formula;
import pass.model.Formula.Atom;
import pass.model.Formula.Compound;
import pass.model.Formula.Limit;
import pass.model.Formula.Temporal;
import pass.model.InputException;
import pass.model.Op;
import pass.model.Program;
import pass.model.Rational;
import pass.model.Type;
import pass.model.Variable;

/**
 * A path formula and its negation, in negation normal form. A state formula in it that is no {@link Atom} gets a
 * stand-in, which no labelling knows: such a formula serves only to be classified or refused.
 */
public final class PathFormula {
    final Terms terms = new Terms();
    final List<Atom> atoms = new ArrayList<>();
    final Ltl holds;
    final Ltl fails;

    private final Program.Kind kind;
    private final boolean waitsForNext;
    private final Map<Expr, Integer> numbers = new HashMap<>();
    private final IdentityHashMap<Formula, Both> done = new IdentityHashMap<>();

    private record Both(Ltl holds, Ltl fails) {
        Both not() {
            return new Both(/* holds= */ fails, /* fails= */ holds);
        }
    }

    private PathFormula(Formula path, Program.Kind kind, boolean waitsForNext) {
        this.kind = kind;
        this.waitsForNext = waitsForNext;
        Both both = translate(path);
        holds = both.holds;
        fails = both.fails;
    }

    /** Throws {@link InputException} for bounds on continuous time or on rewards. */
    public static PathFormula of(Formula path, Program.Kind kind) {
        return new PathFormula(path, kind, false);
    }

    /** As the end of a reward: it must be co-safe, and {@code X true} is fulfilled only after a step, as in PRISM. */
    public static PathFormula endingReward(Formula path, Program.Kind kind) {
        PathFormula formula = new PathFormula(path, kind, true);
        if (!formula.isCoSafe()) {
            throw new InputException(
                    path.span(),
                    "a reward is collected until a co-safe formula is fulfilled, and this one is not co-safe",
                    "hint: with negations moved inwards, G, W and R may stand in it only with an upper bound");
        }
        return formula;
    }

    public boolean isCoSafe() {
        return holds.isCoSafe;
    }

    public boolean isSafe() {
        return holds.isSafe;
    }

    private Both translate(Formula formula) {
        Both both = done.get(formula);
        if (both == null) {
            if (formula instanceof Temporal temporal) {
                both = temporal(temporal);
            } else if (formula instanceof Compound compound && isLogic(compound)) {
                both = compound(compound);
            } else {
                both = atom(
                        formula instanceof Atom atom
                                ? atom
                                : new Atom(Variable.bool("#inner" + atoms.size()), formula.span()));
            }
            done.put(formula, both);
        }
        return both;
    }

    private Both atom(Atom atom) {
        Expr expr = atom.expr();
        if (expr instanceof Expr.Literal) {
            return constant(expr.equals(Exprs.TRUE));
        }
        int number = numbers.computeIfAbsent(expr, unused -> atoms.size());
        if (number == atoms.size()) {
            atoms.add(atom);
        }
        return new Both(terms.literal(number, true), terms.literal(number, false));
    }

    private Both constant(boolean value) {
        return new Both(terms.constant(value), terms.constant(!value));
    }

    private static boolean isLogic(Compound compound) {
        return compound.op() != Op.ITE && compound.args().get(0).type() == Type.BOOL;
    }

    private Both compound(Compound compound) {
        List<Both> args = new ArrayList<>();
        for (Formula arg : compound.args()) {
            args.add(translate(arg));
        }
        Both first = args.get(0);
        return switch (compound.op()) {
            case NOT -> first.not();
            case AND, OR -> junction(compound.op() == Op.AND, args);
            case EQ ->
                junction(
                        false,
                        List.of(
                                and(first, args.get(1)),
                                and(first.not(), args.get(1).not())));
            default -> throw new IllegalArgumentException("not a path formula: " + compound.op());
        };
    }

    private Both and(Both first, Both second) {
        return junction(true, List.of(first, second));
    }

    private Both junction(boolean isAnd, List<Both> args) {
        return new Both(
                terms.junction(isAnd, args.stream().map(Both::holds).toList()),
                terms.junction(!isAnd, args.stream().map(Both::fails).toList()));
    }

    private Both temporal(Temporal temporal) {
        Both left = temporal.left() == null ? constant(true) : translate(temporal.left());
        Both right = translate(temporal.right());
        return switch (temporal.operator()) {
            case NEXT -> next(1, right);
            case EVENTUALLY, UNTIL -> until(left, right, temporal);
            case GLOBALLY -> until(left, right.not(), temporal).not();
            case RELEASE -> until(left.not(), right.not(), temporal).not();
            case WEAK_UNTIL ->
                temporal.limits().isEmpty()
                        ? until(right.not(), and(left.not(), right.not()), temporal)
                                .not()
                        : until(and(left, right.not()), and(left.not(), right.not()), temporal)
                                .not();
        };
    }

    private Both next(long steps, Both operand) {
        return new Both(next(steps, operand.holds), next(steps, operand.fails));
    }

    private Ltl next(long steps, Ltl operand) {
        return terms.next(steps, waitsForNext && steps > 0 && operand.isTrue() ? terms.step : operand);
    }

    private Both until(Both left, Both right, Temporal bounded) {
        long from = 0;
        long to = Long.MAX_VALUE;
        for (Limit limit : bounded.limits()) {
            long gap = limit.relation().holds(0) ? 0 : 1;
            if (limit.relation().isUpperBound()) {
                to = Math.min(to, steps(limit, bounded) - gap);
            } else {
                from = Math.max(from, steps(limit, bounded) + gap);
            }
        }
        if (to < from) {
            return constant(false);
        }
        Both inside = next(from, until(left, right, to == Long.MAX_VALUE ? Ltl.UNBOUNDED : to - from));
        return from == 0
                ? inside
                : and(until(constant(true), left.not(), from - 1).not(), inside);
    }

    private Both until(Both left, Both right, long bound) {
        return new Both(
                terms.until(false, left.holds, right.holds, bound),
                terms.until(true, right.fails, terms.and(left.fails, right.fails), bound));
    }

    private long steps(Limit limit, Temporal bounded) {
        Rational value = limit.value().lower();
        if (limit.rewards() != null) {
            throw new InputException(
                    bounded.span(),
                    "a bound on rewards is not supported here",
                    "hint: it can stand on the only path operator of an outermost P, with no operator inside");
        } else if (kind == Program.Kind.CTMC) {
            throw new InputException(bounded.span(), "bounds on continuous time are not supported inside LTL");
        } else if (value.compareTo(Rational.of(Long.MAX_VALUE / 2)) > 0) {
            throw new InputException(bounded.span(), "bounds above 2^62 are not supported inside LTL");
        }
        return value.toLong();
    }
}
