package pass.explore;

import java.util.Objects;
import pass.game.Weights;
import pass.model.Real;

/** An exact number for each state. States share their numbers, which lie in a table. */
public final class StateNumbers {
    private final int[] ids;
    private final Weights table;
    private final double[] lowers;
    private final double[] uppers;

    /** {@code ids} gives each state's place in the table. */
    public StateNumbers(int[] ids, Weights table) {
        this.ids = ids;
        this.table = table;
        lowers = table.lowers();
        uppers = table.uppers();
    }

    /** Equal exactly for states with equal numbers, and small enough to index an array. */
    public int id(int state) {
        return ids[state];
    }

    public Real value(int state) {
        return Objects.requireNonNull(table.value(ids[state]));
    }

    public double lower(int state) {
        return lowers[ids[state]];
    }

    public double upper(int state) {
        return uppers[ids[state]];
    }
}
