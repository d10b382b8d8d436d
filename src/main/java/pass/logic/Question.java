package pass.logic;

import java.util.Set;
import pass.game.SparseGame;
import pass.model.Budget;
import pass.model.Direction;
import pass.model.Rewards;
import pass.model.Span;
import pass.solve.SolverOptions;

/**
 * What all measurements are told.
 *
 * @param direction what the scheduler wants; without meaning in a chain
 * @param opponents the players that want the opposite
 * @param initialOnly whether values are wanted in the initial states alone
 * @param span the operator, for diagnostics
 */
public record Question(
        BuiltModel model,
        Direction direction,
        Set<Integer> opponents,
        boolean initialOnly,
        SolverOptions options,
        Span span) {
    /** Values are wanted in so many states, which are the first ones. */
    public int states() {
        return initialOnly ? model.initialStates() : model.states();
    }

    /** The model's game, with its opponents. */
    public SparseGame game() {
        return model.game().against(opponents);
    }

    public SparseGame game(Rewards rewards, Budget budget) {
        return model.game(rewards, budget).against(opponents);
    }

    public Question inAllStates() {
        return new Question(model, direction, opponents, false, options, span);
    }

    public Question towards(Direction other) {
        return new Question(model, other, opponents, initialOnly, options, span);
    }
}
