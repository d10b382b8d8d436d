package pass.smt;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import pass.model.Budget;
import pass.model.Expr;
import pass.model.Exprs;
import pass.model.GaveUpException;
import pass.model.Rational;
import pass.model.Variable;

/**
 * Questions about variables, whose ranges are not assumed. No solver is loaded before the first question. An answer is
 * complete or is not given: a solver that is cut short or does not know throws {@link GaveUpException}.
 */
public final class Smt implements AutoCloseable {
    private final Solvers solvers;
    private final PathSolver paths;

    public Smt(SmtOptions options, Budget budget) {
        solvers = new Solvers(options, budget);
        paths = new PathSolver(solvers, new Interpolation(solvers, options.interpolator(), budget), budget);
    }

    /**
     * All-SAT. Shows {@code generalise} the values of {@code terms} in a solution, rules out the condition on those
     * terms that it returns, which must hold of that solution, and repeats until none is left.
     */
    public synchronized void enumerate(Expr constraint, List<Expr> terms, Function<List<Rational>, Expr> generalise) {
        Translator translator = Translator.exact();
        List<Term> formulas = new ArrayList<>(List.of(translator.translate(constraint)));
        // A model need not evaluate terms that the constraints do not mention.
        List<Term> probes = new ArrayList<>();
        for (Expr term : terms) {
            Variable probe = new Variable("probe." + probes.size(), term.type(), null);
            formulas.add(translator.translate(Exprs.eq(probe, term)));
            probes.add(translator.translate(probe));
        }
        try (Query query = solvers.open(Query.Purpose.ALL_SAT, formulas.stream().allMatch(Term::isLinear))) {
            formulas.forEach(query::add);
            while (query.isSatisfiable()) {
                query.add(translator.translate(Exprs.not(generalise.apply(query.values(probes)))));
            }
        }
    }

    /** Checks a path, given as the conditions that each step adds. */
    public synchronized PathResult check(List<List<Expr>> steps) {
        return paths.check(steps);
    }

    @Override
    public synchronized void close() {
        solvers.close();
    }
}
