package pass.check;

import pass.model.Tolerance;
import pass.refine.RefinementOptions;
import pass.solve.SolverOptions;

/** How properties are checked. */
public record Settings(Engine engine, Tolerance tolerance, RefinementOptions refinement, SolverOptions solver) {
    public static final Settings DEFAULT = new Settings(Engine.AUTO, Tolerance.DEFAULT, 256);

    /** {@code exactLimit}: abstraction tracks variables with at most so many values exactly from the start. */
    public Settings(Engine engine, Tolerance tolerance, long exactLimit) {
        this(engine, tolerance, new RefinementOptions(RefinementOptions.DEFAULT.strategy(), exactLimit), SolverOptions.DEFAULT);
    }

    public long exactLimit() {
        return refinement.exactLimit();
    }
}
