package pass.logic;

import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import pass.model.Budget;
import pass.model.Rational;
import pass.model.Tolerance;
import pass.solve.TotalGame;
import pass.solve.Values;

/** The reward that is collected for ever in a game with opponents, wanted in its first {@code states}. */
record OpposedTotal(TotalGame game, int states) implements Measurement {
    @Override
    public Values enclose(Tolerance tolerance, Budget budget) {
        return game.solve(states, tolerance, budget);
    }

    @Override
    public @Nullable IntFunction<@Nullable Rational> exact(Budget budget) {
        return game.exactValues(budget);
    }
}
