package pass.smt;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.sosy_lab.java_smt.api.BasicProverEnvironment;
import org.sosy_lab.java_smt.api.BooleanFormula;
import org.sosy_lab.java_smt.api.InterpolatingProverEnvironment;
import org.sosy_lab.java_smt.api.Model;
import org.sosy_lab.java_smt.api.ProverEnvironment;
import org.sosy_lab.java_smt.api.SolverContext.ProverOptions;
import org.sosy_lab.java_smt.api.SolverException;
import pass.model.Budget;
import pass.model.Expr;
import pass.model.Exprs;
import pass.model.GaveUpException;
import pass.model.Rational;
import pass.model.Valuation;
import pass.model.Variable;

/**
 * Questions about numeric variables; their ranges are not assumed. No solver is loaded before the first question. An
 * answer is complete or is not given: a solver that is cut short or does not know throws {@link GaveUpException}.
 */
public final class Smt implements AutoCloseable {
    private final Budget budget;
    private @Nullable Session session;

    public Smt(Budget budget) {
        this.budget = budget;
    }

    /**
     * All-SAT. Shows {@code generalise} the values of {@code terms} in a solution, rules out the condition that it
     * returns, which must hold of that solution, and repeats until none is left.
     */
    public synchronized void enumerate(Expr constraint, List<Expr> terms, Function<List<Rational>, Expr> generalise) {
        Session solver = session();
        solver.run(() -> {
            ProverEnvironment prover = solver.prover();
            prover.push(solver.encoder().condition(constraint));
            // A model need not evaluate terms that the constraints do not mention.
            List<Variable> probes = new ArrayList<>();
            for (Expr term : terms) {
                Variable probe = new Variable("probe." + term.type() + probes.size(), term.type(), null);
                prover.addConstraint(solver.encoder().condition(Exprs.eq(probe, term)));
                probes.add(probe);
            }
            while (!prover.isUnsat()) {
                budget.check();
                Expr found = generalise.apply(values(solver, prover, probes));
                prover.addConstraint(solver.encoder().condition(Exprs.not(found)));
            }
            prover.pop();
            return true;
        });
    }

    /** Checks a path, given as the conditions that each step adds. */
    public synchronized PathResult check(List<List<Expr>> steps) {
        Session solver = session();
        return solver.run(() -> {
            Set<BooleanFormula> core;
            try (ProverEnvironment prover = solver.context()
                    .newProverEnvironment(ProverOptions.GENERATE_MODELS, ProverOptions.GENERATE_UNSAT_CORE)) {
                List<Expr> conditions = steps.stream().flatMap(List::stream).distinct().toList();
                for (Expr condition : conditions) {
                    prover.addConstraint(solver.encoder().condition(condition));
                }
                if (!prover.isUnsat()) {
                    return new PathResult.Feasible(witness(solver, prover, conditions));
                }
                core = new HashSet<>(prover.getUnsatCore());
            }
            try (InterpolatingProverEnvironment<?> prover = solver.context().newProverEnvironmentWithInterpolation()) {
                return new PathResult.Spurious(interpolate(solver, prover, steps, core));
            }
        });
    }

    private static <T> List<Expr> interpolate(
            Session solver, InterpolatingProverEnvironment<T> prover, List<List<Expr>> steps, Set<BooleanFormula> core)
            throws SolverException, InterruptedException {
        List<T> partitions = new ArrayList<>();
        for (List<Expr> step : steps) {
            List<Expr> needed = step.stream()
                    .filter(condition -> core.remove(solver.encoder().condition(condition)))
                    .toList();
            if (!needed.isEmpty()) {
                partitions.add(prover.addConstraint(solver.encoder().condition(Exprs.and(needed))));
            }
        }
        List<Expr> atoms = new ArrayList<>();
        if (partitions.size() > 1 && prover.isUnsat()) {
            for (BooleanFormula interpolant : prover.getSeqInterpolants0(partitions)) {
                atoms.addAll(solver.decoder().atoms(interpolant));
            }
        }
        return atoms;
    }

    private static Valuation witness(Session solver, BasicProverEnvironment<?> prover, List<Expr> conditions)
            throws SolverException {
        List<Variable> variables = List.copyOf(Exprs.and(conditions).variables());
        List<Rational> values = values(solver, prover, variables);
        Map<Variable, Rational> witness = new HashMap<>();
        for (int i = 0; i < values.size(); i++) {
            witness.put(variables.get(i), values.get(i));
        }
        return variable -> witness.getOrDefault(variable, Rational.ZERO);
    }

    private static List<Rational> values(Session solver, BasicProverEnvironment<?> prover, List<Variable> variables)
            throws SolverException {
        List<Rational> values = new ArrayList<>();
        try (Model model = prover.getModel()) {
            for (Variable variable : variables) {
                Object value = model.evaluate(solver.encoder().number(variable));
                values.add(value == null ? Rational.ZERO : Decoder.number(value));
            }
        }
        return values;
    }

    private Session session() {
        if (session == null) {
            session = new Session(budget);
        }
        return session;
    }

    @Override
    public synchronized void close() {
        if (session != null) {
            session.close();
        }
    }
}
