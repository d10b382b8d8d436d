package pass.abstraction;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import pass.model.Expr;
import pass.model.Expr.Apply;
import pass.model.Exprs;
import pass.model.Linear;
import pass.model.Op;
import pass.model.Type;
import pass.model.Variable;

/** Takes conditions apart into predicates on the variables that are not exact. */
final class Atoms {
    /** A comparison with more conditionals than this keeps them inside its term, as its cases would be too many. */
    private static final int MAX_CONDITIONALS = 6;

    private final Set<Variable> exact;
    private final Function<Predicate, Expr> replacement;

    private Atoms(Set<Variable> exact, Function<Predicate, Expr> replacement) {
        this.exact = exact;
        this.replacement = replacement;
    }

    /** Replaces each predicate in an expression. If it is a number, its {@link #operands} must be exact. */
    static Expr rewrite(Expr expr, Set<Variable> exact, Function<Predicate, Expr> replacement) {
        return new Atoms(exact, replacement).rewrite(expr);
    }

    static Set<Predicate> of(Expr expr, Set<Variable> exact) {
        Set<Predicate> predicates = new LinkedHashSet<>();
        rewrite(expr, exact, predicate -> {
            predicates.add(predicate);
            return predicate.toExpr();
        });
        return predicates;
    }

    /** The variables whose values go into a number, other than through the condition of a conditional. */
    static Set<Variable> operands(Expr number) {
        Set<Variable> found = new LinkedHashSet<>();
        if (number instanceof Variable variable) {
            found.add(variable);
        } else if (number instanceof Apply apply && number.type() != Type.BOOL) {
            apply.args().forEach(arg -> found.addAll(operands(arg)));
        }
        return found;
    }

    private Expr rewrite(Expr expr) {
        if (!(expr instanceof Apply apply) || exact.containsAll(expr.variables())) {
            return expr;
        }
        boolean comparesNumbers = apply.type() == Type.BOOL && apply.arg(0).type() != Type.BOOL;
        if (comparesNumbers && !(isExact(apply.arg(0)) && isExact(apply.arg(1)))) {
            Expr difference = Exprs.subtract(apply.arg(0), apply.arg(1));
            return compare(apply.op(), difference, conditionals(difference) <= MAX_CONDITIONALS);
        }
        List<Expr> args = new ArrayList<>();
        for (Expr arg : apply.args()) {
            args.add(rewrite(arg));
        }
        return Exprs.apply(apply.op(), args);
    }

    private boolean isExact(Expr number) {
        return exact.containsAll(operands(number));
    }

    private Expr compare(Op op, Expr difference, boolean splitsCases) {
        Linear form = Linear.of(difference);
        Expr sum = form.toExpr();
        if (isExact(sum)) {
            return rewrite(Exprs.apply(op, sum, Exprs.of(0)));
        }
        for (Expr key : splitsCases ? form.coefficients().keySet() : Collections.<Expr>emptySet()) {
            if (isConditional(key) && asConditional((Apply) key) instanceof Apply choice) {
                Expr factor =
                        Exprs.of(Objects.requireNonNull(form.coefficients().get(key)));
                Expr rest = Exprs.subtract(sum, Exprs.multiply(factor, key));
                return Exprs.ite(
                        rewrite(choice.arg(0)),
                        compare(op, Exprs.add(rest, Exprs.multiply(factor, choice.arg(1))), true),
                        compare(op, Exprs.add(rest, Exprs.multiply(factor, choice.arg(2))), true));
            }
        }
        return op == Op.EQ
                ? Exprs.and(
                        Predicate.compare(form, false, replacement),
                        Exprs.not(Predicate.compare(form, true, replacement)))
                : Predicate.compare(form, op == Op.LT, replacement);
    }

    private static Expr asConditional(Apply key) {
        return key.op() == Op.ITE ? key : Linear.asConditional(key);
    }

    private static boolean isConditional(Expr expr) {
        return expr instanceof Apply apply
                && (apply.op() == Op.ITE || apply.op() == Op.MIN || apply.op() == Op.MAX)
                && !expr.variables().isEmpty();
    }

    private static int conditionals(Expr number) {
        int count = 0;
        if (number instanceof Apply apply && number.type() != Type.BOOL) {
            count = !isConditional(apply)
                    ? 0
                    : apply.op() == Op.ITE ? 1 : apply.args().size() - 1;
            for (Expr arg : apply.args()) {
                count += conditionals(arg);
            }
        }
        return count;
    }
}
