package pass.game;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import pass.model.Rational;

/** Walks over the rows of a game. A row is known by its first edge. */
public final class Rows {
    private Rows() {}

    /** One past a row's last edge. */
    public static long end(SparseGame game, long row) {
        long edge = row;
        while (!Edge.endsRow(game.edge(edge))) {
            edge++;
        }
        return edge + 1;
    }

    /** Whether a row can lead to a state that passes the test. */
    public static boolean leadsTo(SparseGame game, long row, IntPredicate test) {
        for (long at = row, end = end(game, row); at < end; at++) {
            int target = Edge.target(game.edge(at));
            if (target != Edge.REWARD && test.test(target)) {
                return true;
            }
        }
        return false;
    }

    /** Throws {@link pass.model.GaveUpException} if it is not rational. */
    public static Rational exactReward(SparseGame game, long row) {
        Rational sum = Rational.ZERO;
        for (long at = row; Edge.target(game.edge(at)) == Edge.REWARD; at++) {
            sum = sum.add(game.exactWeight(at));
        }
        return sum;
    }

    /** The expected value after a row. Null stands for infinity. Throws as {@link #exactReward} does. */
    public static @Nullable Rational exactMean(SparseGame game, long row, IntFunction<@Nullable Rational> values) {
        Rational sum = Rational.ZERO;
        for (long at = row, end = end(game, row); at < end; at++) {
            int target = Edge.target(game.edge(at));
            Rational value = target == Edge.REWARD ? Rational.ZERO : values.apply(target);
            if (value == null) {
                return null;
            }
            sum = sum.add(game.exactWeight(at).multiply(value));
        }
        return sum;
    }

    /** The rows of each move of a state. */
    public static List<List<Long>> byMove(SparseGame game, int state) {
        List<List<Long>> moves = new ArrayList<>();
        List<Long> rows = new ArrayList<>();
        for (long row = game.firstEdge(state); row < game.endEdge(state); row = end(game, row)) {
            rows.add(row);
            if (Edge.endsMove(game.edge(end(game, row) - 1))) {
                moves.add(rows);
                rows = new ArrayList<>();
            }
        }
        return moves;
    }

    /** The rows of the move that an edge of a state belongs to. */
    public static List<Long> ofMove(SparseGame game, int state, long edge) {
        long row = edge;
        while (row > game.firstEdge(state) && !Edge.endsMove(game.edge(row - 1))) {
            row--;
        }
        List<Long> rows = new ArrayList<>(2);
        do {
            rows.add(row);
            row = end(game, row);
        } while (!Edge.endsMove(game.edge(row - 1)));
        return rows;
    }
}
