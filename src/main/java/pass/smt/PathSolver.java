package pass.smt;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import pass.model.Budget;
import pass.model.Expr;
import pass.model.Exprs;
import pass.model.GaveUpException;
import pass.model.Rational;
import pass.model.Type;

/** Decides path formulas, and interpolates those that their linear conditions refute. */
record PathSolver(Solvers solvers, Interpolator interpolator, Budget budget) {
    PathResult check(List<List<Expr>> steps) {
        Translator translator = Translator.exact();
        Set<Expr> conditions = new LinkedHashSet<>();
        steps.forEach(conditions::addAll);
        Map<Expr, Term> terms = translatable(conditions, translator);
        List<Term> linear = terms.values().stream().filter(Term::isLinear).toList();
        Set<Term> core;
        try (Query query = solvers.open(Query.Purpose.PATH, true)) {
            linear.forEach(query::add);
            if (!query.isSatisfiable()) {
                core = query.core(linear);
            } else if (linear.size() == conditions.size()) {
                return feasible(query, translator);
            } else {
                return terms.size() == conditions.size()
                        ? checkNonLinear(terms.values(), translator)
                        : new PathResult.Undecided();
            }
        }
        List<Expr> parts = new ArrayList<>();
        for (List<Expr> step : steps) {
            List<Expr> needed = new ArrayList<>(step);
            needed.removeIf(condition -> !core.remove(terms.get(condition)));
            if (!needed.isEmpty()) {
                parts.add(Exprs.and(needed));
            }
        }
        return new PathResult.Spurious(atoms(interpolants(parts)));
    }

    private static Map<Expr, Term> translatable(Set<Expr> conditions, Translator translator) {
        Map<Expr, Term> terms = new LinkedHashMap<>();
        for (Expr condition : conditions) {
            try {
                terms.put(condition, translator.translate(condition));
            } catch (GaveUpException beyondSolvers) {
                // The other conditions may still refute the path.
            }
        }
        return terms;
    }

    private PathResult checkNonLinear(Iterable<Term> formulas, Translator translator) {
        try (Query query = solvers.open(Query.Purpose.PATH, false)) {
            formulas.forEach(query::add);
            return query.isSatisfiable() ? feasible(query, translator) : new PathResult.Spurious(List.of());
        } catch (GaveUpException e) {
            budget.check();
            return new PathResult.Undecided();
        }
    }

    private static PathResult feasible(Query query, Translator translator) {
        List<Expr> variables = List.copyOf(translator.meanings().values());
        List<Rational> values = query.values(variables.stream().map(translator::translate).toList());
        Map<Expr, Rational> witness = new HashMap<>();
        for (int i = 0; i < values.size(); i++) {
            witness.put(variables.get(i), values.get(i));
        }
        return new PathResult.Feasible(variable -> witness.getOrDefault(variable, Rational.ZERO));
    }

    /** One between each two neighbours among linear parts that contradict each other; none if the solver fails. */
    List<Expr> interpolants(List<Expr> parts) {
        if (parts.size() < 2) {
            return List.of();
        }
        List<Expr> overTheReals =
                interpolator == Interpolator.CSI_SAT ? interpolants(parts, Translator.overTheReals()) : List.of();
        return overTheReals.isEmpty() ? interpolants(parts, Translator.exact()) : overTheReals;
    }

    private List<Expr> interpolants(List<Expr> parts, Translator translator) {
        try (Query query = solvers.open(Query.Purpose.INTERPOLATION, true)) {
            parts.forEach(part -> query.add(translator.translate(part)));
            return query.isSatisfiable() ? List.of() : query.interpolants(translator.meanings());
        } catch (GaveUpException e) {
            budget.check();
            return List.of();
        }
    }

    private static List<Expr> atoms(List<Expr> conditions) {
        List<Expr> atoms = new ArrayList<>();
        collect(conditions, new HashSet<>(), atoms);
        return atoms;
    }

    private static void collect(List<Expr> conditions, Set<Expr> seen, List<Expr> atoms) {
        for (Expr condition : conditions) {
            if (condition instanceof Expr.Apply apply && seen.add(apply)) {
                if (apply.arg(0).type() == Type.BOOL) {
                    collect(apply.args(), seen, atoms);
                } else if (!apply.variables().contains(Decoder.FOREIGN)) {
                    atoms.add(apply);
                }
            }
        }
    }
}
