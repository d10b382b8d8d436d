package pass.game;

/** An edge of a {@link SparseGame} in one long: a target, the number of a weight, and where rows and moves end. */
public final class Edge {
    /** The target of an edge that leads nowhere: its weight is a reward of its row. */
    public static final int REWARD = -1;
    /** Marks the last edge of a row. */
    public static final long ENDS_ROW = 1L << 62;
    /** Marks the last edge of a move, which also ends a row. */
    public static final long ENDS_MOVE = ENDS_ROW | 1L << 63;

    static final int MAX_WEIGHTS = 1 << 30;

    private static final int WEIGHT_MASK = MAX_WEIGHTS - 1;

    private Edge() {}

    public static long of(int target, int weight) {
        return (long) weight << Integer.SIZE | Integer.toUnsignedLong(target);
    }

    public static long withWeight(long edge, int weight) {
        return (edge & ENDS_MOVE) | of(target(edge), weight);
    }

    public static int target(long edge) {
        return (int) edge;
    }

    public static int weight(long edge) {
        return (int) (edge >>> Integer.SIZE) & WEIGHT_MASK;
    }

    public static boolean endsRow(long edge) {
        return (edge & ENDS_ROW) != 0;
    }

    public static boolean endsMove(long edge) {
        return edge < 0;
    }
}
