package pass.export;

import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.Test;
import pass.game.Edge;
import pass.game.SparseGame;
import pass.game.StateKind;
import pass.game.Weights;
import pass.model.Bounds;
import pass.refine.Estimate;

class ConsistencyTest {
    private static Estimate estimate(double lower, double upper) {
        return new Estimate(new Bounds(lower, upper), new Bounds(lower, upper), null);
    }

    @Test
    void findsAnIntervalThatMissesAnEarlierOne() {
        Consistency consistency = new Consistency();
        consistency.checkOverlap(estimate(0, 0.5));
        consistency.checkOverlap(estimate(0.4, 1));
        assertThrows(IllegalStateException.class, () -> consistency.checkOverlap(estimate(0.6, 0.7)));
    }

    @Test
    void findsARowThatIsNoDistribution() {
        SparseGame game = new SparseGame(new Weights(), 1);
        game.addEdge(Edge.of(0, Weights.ONE));
        game.addEdge(Edge.of(0, Weights.ONE) | Edge.ENDS_MOVE);
        game.endState(StateKind.INNER);
        assertThrows(IllegalStateException.class, () -> Consistency.checkRows(game));
    }
}
