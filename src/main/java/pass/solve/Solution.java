package pass.solve;

import pass.model.Bounds;
import pass.model.Direction;

/**
 * The values of the two games. In the lower game player 2 minimises, unknown states are worth the least possible, and
 * range rewards take their lower end; the upper game is the opposite. Where these are the same game, they are the same
 * object.
 */
public record Solution(Values lowerGame, Values upperGame, long sweeps) {
    public Bounds bounds(int state) {
        return new Bounds(lowerGame.lower(state), upperGame.upper(state));
    }

    /** Each state's {@link #bounds}. */
    public Values values() {
        if (lowerGame == upperGame) {
            return lowerGame;
        }
        int states = Math.min(lowerGame.states(), upperGame.states());
        Values both = new Values(states, bounds(Math.max(lowerGame.states(), upperGame.states())));
        for (int state = 0; state < states; state++) {
            both.set(state, lowerGame.lower(state), upperGame.upper(state));
        }
        return both;
    }

    public Values game(Direction player2) {
        return player2 == Direction.MIN ? lowerGame : upperGame;
    }
}
