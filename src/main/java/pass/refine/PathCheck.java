package pass.refine;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import pass.abstraction.Abstraction;
import pass.abstraction.Predicate;
import pass.model.Definedness;
import pass.model.Expr;
import pass.model.Exprs;
import pass.model.Program;
import pass.model.Step;
import pass.model.Valuation;
import pass.model.Variable;
import pass.smt.PathResult;

/**
 * Asks the solver whether a run follows an abstract path. Exact variables are replaced by their values, and each other
 * gets a new version where it is assigned. Guards are left out, as the cells imply them: no disjunction is needed.
 */
final class PathCheck {
    private final Abstraction abstraction;
    private final Path path;
    private final Set<Variable> exact;
    private final List<Step> steps = new ArrayList<>();
    private final Map<Variable, Variable> versions = new HashMap<>();
    private final Map<Variable, Variable> originals = new HashMap<>();
    private final Valuation exactStart;
    private final PathResult result;

    /** The run must also satisfy {@code atEnd} in its last state. */
    PathCheck(Round round, Path path, Expr atEnd) {
        this.path = path;
        abstraction = round.abstraction();
        exact = abstraction.precision().exact();
        List<Path> prefixes = path.prefixes();
        long[] state = round.space().state(prefixes.get(0).state());
        exactStart = abstraction.exactValues(state);
        List<List<Expr>> formula = new ArrayList<>();
        formula.add(now(state, initialConditions()));
        for (int i = 1; i < prefixes.size(); i++) {
            long[] next = round.space().state(prefixes.get(i).state());
            Step step = round.step(prefixes.get(i - 1).state(), prefixes.get(i).edge());
            steps.add(step);
            List<Expr> conditions = now(state, abstraction.cells(state));
            conditions.addAll(take(step, state, next));
            formula.add(conditions);
            state = next;
        }
        List<Expr> last = new ArrayList<>(abstraction.cells(state));
        last.add(atEnd);
        formula.add(now(state, last));
        result = round.smt().check(formula);
    }

    Path path() {
        return path;
    }

    List<Step> steps() {
        return steps;
    }

    /** The initial state of a run that follows the path; null if there is none. */
    @Nullable
    Valuation witness() {
        if (result instanceof PathResult.Feasible feasible) {
            return variable -> exact.contains(variable)
                    ? exactStart.get(variable)
                    : feasible.witness().get(variable);
        }
        return null;
    }

    /** The atoms of the path's interpolants; none if a run follows it. */
    List<Predicate> interpolants() {
        List<Predicate> predicates = new ArrayList<>();
        if (result instanceof PathResult.Spurious spurious) {
            for (Expr atom : spurious.atoms()) {
                predicates.addAll(
                        Predicate.atomsOf(atom.substitute(version -> originals.getOrDefault(version, version))));
            }
        }
        return predicates;
    }

    private List<Expr> initialConditions() {
        Program program = abstraction.problem().program();
        Expr init = program.init().expr();
        List<Expr> conditions = new ArrayList<>(List.of(Definedness.of(init), init));
        program.variables().forEach(variable -> conditions.add(variable.admits(variable)));
        return conditions;
    }

    private List<Expr> take(Step step, long[] state, long[] next) {
        List<Expr> conditions = new ArrayList<>();
        Map<Variable, Variable> assigned = new HashMap<>();
        abstraction.problem().updates(step).forEach((variable, value) -> {
            Expr target;
            if (exact.contains(variable)) {
                target = Exprs.of(abstraction.exactValues(next).get(variable));
            } else {
                Variable version = new Variable(variable.name() + "@" + steps.size(), variable.type(), null);
                assigned.put(variable, version);
                originals.put(version, variable);
                target = version;
            }
            conditions.add(Exprs.eq(target, now(state, value)));
        });
        versions.putAll(assigned);
        conditions.removeIf(Exprs.TRUE::equals);
        return conditions;
    }

    private List<Expr> now(long[] state, List<Expr> conditions) {
        List<Expr> conjuncts = new ArrayList<>(now(state, Exprs.and(conditions)).conjuncts());
        conjuncts.remove(Exprs.TRUE);
        return conjuncts;
    }

    private Expr now(long[] state, Expr expr) {
        Valuation values = abstraction.exactValues(state);
        return expr.substitute(variable ->
                exact.contains(variable) ? Exprs.of(values.get(variable)) : versions.getOrDefault(variable, variable));
    }
}
