package pass.check;

import pass.model.Tolerance;
import pass.refine.RefinementOptions;
import pass.simulate.SimulationOptions;
import pass.solve.SolverOptions;

/** How properties are checked. */
public record Settings(
        Engine engine,
        Tolerance tolerance,
        RefinementOptions refinement,
        SolverOptions solver,
        SimulationOptions simulation) {
    public static final Settings DEFAULT = new Settings(
            Engine.AUTO,
            Tolerance.DEFAULT,
            RefinementOptions.DEFAULT,
            SolverOptions.DEFAULT,
            SimulationOptions.DEFAULT);

    public Settings withEngine(Engine engine) {
        return new Settings(engine, tolerance, refinement, solver, simulation);
    }

    public Settings withTolerance(Tolerance tolerance) {
        return new Settings(engine, tolerance, refinement, solver, simulation);
    }

    public Settings withRefinement(RefinementOptions refinement) {
        return new Settings(engine, tolerance, refinement, solver, simulation);
    }

    public Settings withSolver(SolverOptions solver) {
        return new Settings(engine, tolerance, refinement, solver, simulation);
    }

    public Settings withSimulation(SimulationOptions simulation) {
        return new Settings(engine, tolerance, refinement, solver, simulation);
    }

    public Settings withExactLimit(long exactLimit) {
        return withRefinement(refinement.withExactLimit(exactLimit));
    }

    /** Abstraction tracks variables with at most so many values exactly from the start. */
    public long exactLimit() {
        return refinement.exactLimit();
    }
}
