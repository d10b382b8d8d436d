package pass.logic;

import pass.model.Direction;
import pass.model.Span;
import pass.solve.SolverOptions;

/**
 * What all measurements are told.
 *
 * @param direction what the scheduler wants; without meaning in a chain
 * @param initialOnly whether values are wanted in the initial states alone
 * @param span the operator, for diagnostics
 */
public record Question(BuiltModel model, Direction direction, boolean initialOnly, SolverOptions options, Span span) {
    /** Values are wanted in so many states, which are the first ones. */
    public int states() {
        return initialOnly ? model.initialStates() : model.states();
    }

    public Question inAllStates() {
        return new Question(model, direction, false, options, span);
    }

    public Question towards(Direction other) {
        return new Question(model, other, initialOnly, options, span);
    }
}
