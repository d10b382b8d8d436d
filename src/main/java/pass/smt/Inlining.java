package pass.smt;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import pass.model.Expr;
import pass.model.Exprs;
import pass.model.Linear;
import pass.model.Op;
import pass.model.Type;
import pass.model.Valuation;
import pass.model.Variable;

/**
 * Conditions with their definitions put in. A definition is an equation between a variable not met before and a short
 * linear sum. A path is mostly definitions, and a simplex needs cubic time for a chain of them.
 */
final class Inlining {
    private static final int MAX_SUMMANDS = 8;
    /** Repeated squaring would otherwise double a constant's length at each step. */
    private static final int MAX_BITS = 256;

    private record Definition(Expr equation, Expr value) {}

    private final Map<Variable, Definition> definitions = new HashMap<>();
    /** Each remaining condition, with the first original that came to it. */
    private final Map<Expr, Expr> origins = new LinkedHashMap<>();

    Inlining(Collection<Expr> conditions, Predicate<Variable> mayEliminate) {
        Set<Variable> met = new HashSet<>();
        for (Expr condition : conditions) {
            boolean isDefinition = condition instanceof Expr.Apply equation
                    && equation.op() == Op.EQ
                    && equation.arg(0) instanceof Variable variable
                    && !met.contains(variable)
                    && mayEliminate.test(variable)
                    && define(variable, equation);
            if (!isDefinition) {
                origins.putIfAbsent(inline(condition), condition);
            }
            met.addAll(condition.variables());
        }
        origins.remove(Exprs.TRUE);
    }

    private boolean define(Variable variable, Expr.Apply equation) {
        Type type = equation.arg(1).type();
        if (type == Type.BOOL
                || type.compareTo(variable.type()) > 0
                || equation.arg(1).variables().contains(variable)) {
            return false;
        }
        Linear sum = Linear.of(inline(equation.arg(1)));
        boolean isShort = sum.coefficients().size() <= MAX_SUMMANDS
                && sum.constant().bitLength() <= MAX_BITS
                && sum.coefficients().entrySet().stream()
                        .allMatch(summand -> summand.getKey() instanceof Variable
                                && summand.getValue().bitLength() <= MAX_BITS);
        if (isShort) {
            definitions.put(variable, new Definition(equation, Exprs.widen(sum.toExpr(), variable.type())));
        }
        return isShort;
    }

    private Expr inline(Expr expr) {
        return expr.substitute(variable -> {
            Definition definition = definitions.get(variable);
            return definition == null ? variable : definition.value();
        });
    }

    /** These have a solution just if the original conditions have one. */
    Set<Expr> remaining() {
        return origins.keySet();
    }

    /** The original conditions that some of the remaining ones were made from. */
    Set<Expr> originsOf(Collection<Expr> some) {
        Set<Expr> found = new HashSet<>();
        Deque<Expr> pending = new ArrayDeque<>(some.stream().map(origins::get).toList());
        while (!pending.isEmpty()) {
            Expr condition = pending.pop();
            if (found.add(condition)) {
                for (Variable variable : condition.variables()) {
                    Definition definition = definitions.get(variable);
                    if (definition != null) {
                        pending.push(definition.equation());
                    }
                }
            }
        }
        return found;
    }

    /** A solution of the original conditions, from one of the remaining ones. */
    Valuation extend(Valuation solution) {
        return variable -> solution.evaluate(inline(variable)).exact();
    }
}
