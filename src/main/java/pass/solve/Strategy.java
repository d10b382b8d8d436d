package pass.solve;

/** A choice of both players in each state. */
public final class Strategy {
    private final long[] rows;

    Strategy(long[] rows) {
        this.rows = rows;
    }

    /** The index of the first edge of the chosen row, which fixes the move too; -1 where there are no edges. */
    public long row(int state) {
        return rows[state];
    }
}
