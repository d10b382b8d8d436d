package pass.smt;

import java.util.ArrayList;
import java.util.HashMap;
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

/** Decides path formulas, and has those interpolated that their linear conditions refute. */
record PathSolver(Solvers solvers, Interpolation interpolation, Budget budget) {
    PathResult check(List<List<Expr>> steps) {
        Set<Expr> conditions = new LinkedHashSet<>();
        steps.forEach(conditions::addAll);
        Inlining path = new Inlining(conditions, variable -> true);
        if (path.remaining().isEmpty()) {
            return new PathResult.Feasible(path.extend(variable -> Rational.ZERO));
        } else if (path.remaining().contains(Exprs.FALSE)) {
            return spurious(steps, path.originsOf(List.of(Exprs.FALSE)));
        }
        Translator translator = Translator.exact();
        Map<Term, Expr> terms = translatable(path.remaining(), translator);
        List<Term> linear = terms.keySet().stream().filter(Term::isLinear).toList();
        List<Expr> core;
        try (Query query = solvers.open(Query.Purpose.PATH, true)) {
            linear.forEach(query::add);
            if (!query.isSatisfiable()) {
                core = query.core(linear).stream().map(terms::get).toList();
            } else if (linear.size() == path.remaining().size()) {
                return feasible(query, translator, path);
            } else {
                return terms.size() == path.remaining().size()
                        ? checkNonLinear(terms.keySet(), translator, path)
                        : new PathResult.Undecided();
            }
        }
        return spurious(steps, path.originsOf(core));
    }

    private static Map<Term, Expr> translatable(Set<Expr> conditions, Translator translator) {
        Map<Term, Expr> terms = new LinkedHashMap<>();
        for (Expr condition : conditions) {
            try {
                terms.put(translator.translate(condition), condition);
            } catch (GaveUpException beyondSolvers) {
                // The other conditions may still refute the path.
            }
        }
        return terms;
    }

    private PathResult checkNonLinear(Set<Term> formulas, Translator translator, Inlining path) {
        try (Query query = solvers.open(Query.Purpose.PATH, false)) {
            formulas.forEach(query::add);
            return query.isSatisfiable() ? feasible(query, translator, path) : new PathResult.Spurious(List.of());
        } catch (GaveUpException e) {
            budget.check();
            return new PathResult.Undecided();
        }
    }

    private static PathResult feasible(Query query, Translator translator, Inlining path) {
        List<Expr> variables = List.copyOf(translator.meanings().values());
        List<Rational> values =
                query.values(variables.stream().map(translator::translate).toList());
        Map<Expr, Rational> witness = new HashMap<>();
        for (int i = 0; i < values.size(); i++) {
            witness.put(variables.get(i), values.get(i));
        }
        return new PathResult.Feasible(path.extend(variable -> witness.getOrDefault(variable, Rational.ZERO)));
    }

    private PathResult spurious(List<List<Expr>> steps, Set<Expr> core) {
        List<List<Expr>> parts = new ArrayList<>();
        for (List<Expr> step : steps) {
            List<Expr> needed = new ArrayList<>(step);
            needed.removeIf(condition -> !core.remove(condition));
            if (!needed.isEmpty()) {
                parts.add(needed);
            }
        }
        return new PathResult.Spurious(interpolation.atoms(parts));
    }
}
