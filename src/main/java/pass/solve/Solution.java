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

    public Values game(Direction player2) {
        return player2 == Direction.MIN ? lowerGame : upperGame;
    }
}
