package pass.smt;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import pass.model.Budget;
import pass.model.Expr;
import pass.model.Exprs;
import pass.model.GaveUpException;
import pass.model.Type;
import pass.model.Variable;

/** Finds sequence interpolants. Refinement can do without them, so whatever fails here gives none. */
record Interpolation(Solvers solvers, Interpolator interpolator, Budget budget) {
    /** Each interpolant costs a pass over the proof, and refinement takes only a few terms from them all. */
    private static final int MAX_PARTS = 32;
    /** A solver cannot be stopped while it interpolates one lemma, which takes seconds if the lemma is much longer. */
    private static final int MAX_CONDITIONS = 600;

    /** The comparisons in the interpolants between steps that contradict each other. */
    List<Expr> atoms(List<List<Expr>> steps) {
        List<Expr> parts =
                steps.size() <= MAX_PARTS ? steps.stream().map(Exprs::and).toList() : shortened(steps);
        List<Expr> atoms = new ArrayList<>();
        if (parts.stream().mapToInt(part -> part.conjuncts().size()).sum() <= MAX_CONDITIONS) {
            collect(between(parts), new HashSet<>(), atoms);
        }
        return atoms;
    }

    /** Joins the steps in the middle of a long path. The ends keep theirs, as that is where counting starts. */
    private static List<Expr> shortened(List<List<Expr>> steps) {
        int ends = MAX_PARTS / 4;
        int groups = MAX_PARTS - 2 * ends;
        int middle = steps.size() - 2 * ends;
        List<List<Expr>> parts = new ArrayList<>(steps.subList(0, ends));
        for (int i = 0; i < groups; i++) {
            parts.add(steps.subList(ends + i * middle / groups, ends + (i + 1) * middle / groups).stream()
                    .flatMap(List::stream)
                    .toList());
        }
        parts.addAll(steps.subList(ends + middle, steps.size()));

        Set<Variable> met = new HashSet<>();
        Set<Variable> shared = new HashSet<>();
        for (List<Expr> part : parts) {
            Exprs.and(part).variables().stream()
                    .filter(variable -> !met.add(variable))
                    .forEach(shared::add);
        }
        return parts.stream()
                .map(part -> new Inlining(part, variable -> !shared.contains(variable)))
                .map(part -> Exprs.and(List.copyOf(part.remaining())))
                .toList();
    }

    /** One between each two neighbours among parts that contradict each other, or none at all. */
    List<Expr> between(List<Expr> parts) {
        if (parts.size() < 2) {
            return List.of();
        }
        List<Expr> overTheReals =
                interpolator == Interpolator.CSI_SAT ? between(parts, Translator.overTheReals()) : List.of();
        return overTheReals.isEmpty() ? between(parts, Translator.exact()) : overTheReals;
    }

    private List<Expr> between(List<Expr> parts, Translator translator) {
        try {
            List<Term> formulas = parts.stream().map(translator::translate).toList();
            if (!formulas.stream().allMatch(Term::isLinear)) {
                return List.of();
            }
            try (Query query = solvers.open(Query.Purpose.INTERPOLATION, true)) {
                formulas.forEach(query::add);
                return query.isSatisfiable() ? List.of() : query.interpolants(translator.meanings());
            }
        } catch (GaveUpException e) {
            budget.check();
            return List.of();
        }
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
