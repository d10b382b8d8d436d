package pass.game;

import java.util.ArrayList;
import java.util.List;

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
