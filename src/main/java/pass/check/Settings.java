package pass.check;

import pass.model.Tolerance;
import pass.refine.RefinementOptions;
import pass.solve.SolverOptions;

/** How properties are checked. */
public record Settings(Engine engine, Tolerance tolerance, RefinementOptions refinement, SolverOptions solver) {
    public static final Settings DEFAULT =
            new Settings(Engine.AUTO, Tolerance.DEFAULT, RefinementOptions.DEFAULT, SolverOptions.DEFAULT);

    public Settings withEngine(Engine engine) {
        return new Settings(engine, tolerance, refinement, solver);
    }

    public Settings withTolerance(Tolerance tolerance) {
        return new Settings(engine, tolerance, refinement, solver);
    }

    public Settings withRefinement(RefinementOptions refinement) {
        return new Settings(engine, tolerance, refinement, solver);
    }

    public Settings withSolver(SolverOptions solver) {
        return new Settings(engine, tolerance, refinement, solver);
    }

    public Settings withExactLimit(long exactLimit) {
        return withRefinement(refinement.withExactLimit(exactLimit));
    }

    /** Abstraction tracks variables with at most so many values exactly from the start. */
    public long exactLimit() {
        return refinement.exactLimit();
    }
}
