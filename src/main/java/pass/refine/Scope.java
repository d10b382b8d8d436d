package pass.refine;

import java.util.List;
import java.util.stream.Stream;
import pass.game.Rows;
import pass.game.SparseGame;

/** Which rows a search through a game follows. */
enum Scope {
    /** Those of the strategy that does best for player 1: the upper bound's where it maximises, else the lower's. */
    OPTIMAL_STRATEGY,
    /** Every row of the moves that either strategy picks. */
    BOTH_STRATEGIES,
    /** Every row, even of states that seem to have no gap. */
    EVERYTHING;

    List<Long> rows(Round round, int state) {
        SparseGame game = round.game();
        if (this == EVERYTHING) {
            return Rows.byMove(game, state).stream().flatMap(List::stream).toList();
        } else if (!round.hasGap(state) || game.firstEdge(state) == game.endEdge(state)) {
            return List.of();
        } else if (this == OPTIMAL_STRATEGY) {
            return List.of(round.optimalStrategy(state).row(state));
        }
        return Stream.of(round.lowerStrategy(), round.upperStrategy())
                .flatMap(strategy -> Rows.ofMove(game, state, strategy.row(state)).stream())
                .distinct()
                .toList();
    }
}
