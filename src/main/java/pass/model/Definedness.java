package pass.model;

import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import pass.model.Expr.Apply;

/** When an expression has a value, short-circuiting included. */
public final class Definedness {
    private static final Expr ZERO = Exprs.of(0);

    /** Formulas are shared, and each is looked at once. */
    private final IdentityHashMap<Apply, Expr> known = new IdentityHashMap<>();

    private Definedness() {}

    /** The condition under which evaluating {@code expr} meets no fault; {@link Exprs#TRUE} if it never does. */
    public static Expr of(Expr expr) {
        return expr instanceof Apply apply && apply.hasPartialOperator() ? new Definedness().visit(expr) : Exprs.TRUE;
    }

    private Expr visit(Expr expr) {
        if (!(expr instanceof Apply apply) || !apply.hasPartialOperator()) {
            return Exprs.TRUE;
        }
        Expr condition = known.get(apply);
        if (condition == null) {
            condition = switch (apply.op()) {
                case AND, OR -> shortCircuit(apply.op(), apply.args());
                case ITE ->
                    Exprs.and(
                            visit(apply.arg(0)),
                            unless(Exprs.not(apply.arg(0)), visit(apply.arg(1))),
                            unless(apply.arg(0), visit(apply.arg(2))));
                default -> strict(apply);
            };
            known.put(apply, condition);
        }
        return condition;
    }

    private Expr strict(Apply apply) {
        Set<Expr> conditions = new LinkedHashSet<>();
        for (Expr arg : apply.args()) {
            conditions.addAll(visit(arg).conjuncts());
        }
        conditions.add(domain(apply));
        return Exprs.and(List.copyOf(conditions));
    }

    /** Works by halves, so that a long junction gives a shallow condition. */
    private Expr shortCircuit(Op op, List<Expr> args) {
        if (args.size() == 1) {
            return visit(args.get(0));
        }
        List<Expr> first = args.subList(0, args.size() / 2);
        Expr rest = shortCircuit(op, args.subList(first.size(), args.size()));
        if (!rest.equals(Exprs.TRUE)) {
            rest = Exprs.or(op == Op.AND ? Exprs.not(Exprs.and(first)) : Exprs.or(first), rest);
        }
        return Exprs.and(shortCircuit(op, first), rest);
    }

    private static Expr unless(Expr skipped, Expr condition) {
        return condition.equals(Exprs.TRUE) ? condition : Exprs.or(skipped, condition);
    }

    private static Expr domain(Apply apply) {
        return switch (apply.op()) {
            case DIV -> Exprs.not(Exprs.eq(apply.arg(1), ZERO));
            case MOD -> Exprs.lt(ZERO, apply.arg(1));
            case POW -> apply.type() == Type.INT ? Exprs.le(ZERO, apply.arg(1)) : realPower(apply.arg(0), apply.arg(1));
            case LOG ->
                Exprs.and(
                        Exprs.lt(ZERO, apply.arg(0)),
                        Exprs.lt(ZERO, apply.arg(1)),
                        Exprs.not(Exprs.eq(apply.arg(1), Exprs.of(1))));
            default -> Exprs.TRUE;
        };
    }

    private static Expr realPower(Expr base, Expr exponent) {
        Expr whole = exponent.type() == Type.INT ? Exprs.TRUE : Exprs.eq(Exprs.apply(Op.FLOOR, exponent), exponent);
        return Exprs.and(
                unless(Exprs.le(ZERO, exponent), Exprs.not(Exprs.eq(base, ZERO))), unless(Exprs.le(ZERO, base), whole));
    }
}
