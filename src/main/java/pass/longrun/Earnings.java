package pass.longrun;

import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import pass.game.Edge;
import pass.game.SparseGame;
import pass.model.Bounds;
import pass.model.Real;

/** What a row of a game earns in a step or a unit of time. A row is known by its first edge. */
final class Earnings {
    private final SparseGame game;
    private final @Nullable BitSet counted;
    private final double[] lowers;
    private final double[] uppers;

    /** The counted states earn 1 and the others nothing; without any, rows earn their rewards. */
    Earnings(SparseGame game, @Nullable BitSet counted) {
        this.game = game;
        this.counted = counted;
        lowers = game.weights().lowers();
        uppers = game.weights().uppers();
    }

    Bounds bounds(int state, long row) {
        if (counted != null) {
            return Bounds.exactly(counted.get(state) ? 1 : 0);
        }
        return game.reward(row, lowers, uppers);
    }

    Real exact(int state, long row) {
        if (counted != null) {
            return counted.get(state) ? Real.ONE : Real.ZERO;
        }
        Real sum = Real.ZERO;
        for (long at = row; Edge.target(game.edge(at)) == Edge.REWARD; at++) {
            sum = sum.add(Objects.requireNonNull(game.weights().value(Edge.weight(game.edge(at)))));
        }
        return sum;
    }
}
