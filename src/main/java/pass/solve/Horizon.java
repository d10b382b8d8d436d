package pass.solve;

import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import pass.game.SparseGame;
import pass.model.Bounds;
import pass.model.Direction;

/**
 * A game with one row in each move that is played for a fixed number of steps. Its initial states are the first
 * {@code wanted}.
 *
 * @param range holds every value; a state that moves but has no edges is worth anything in it
 * @param collects whether the rewards on the edges count
 * @param phases the last in time comes first
 */
public record Horizon(
        SparseGame game,
        Direction direction,
        int wanted,
        Bounds range,
        boolean collects,
        List<Phase> phases,
        Trend trend) {
    /** More steps than can ever be taken; so many stand for any greater number too. */
    public static final long ENDLESS = 1L << 61;

    /**
     * Steps in which the same states move.
     *
     * @param others the worth of the states that do not move, 0 or 1; absent if they keep the worth that they have afterwards
     */
    public record Phase(long steps, BitSet moving, @Nullable Double others) {}

    /** What more steps do to every value. */
    public enum Trend {
        RISING,
        FALLING,
        ANY
    }

    long steps() {
        long steps = 0;
        for (Phase phase : phases) {
            steps += phase.steps;
        }
        return steps;
    }

    boolean isProbability() {
        return range.upper() == 1;
    }
}
