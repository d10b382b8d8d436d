package pass.solve;

import java.util.Arrays;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import pass.game.Edge;
import pass.game.Layers;
import pass.game.SparseGame;
import pass.model.Direction;
import pass.model.GaveUpException;
import pass.model.Rational;
import pass.solve.Horizon.Phase;

/** Solves a {@link Horizon} in rationals. No run may have to move on from a state without edges. */
final class ExactSteps {
    /** In operations on short numbers: some seconds. */
    private static final long MOST_EFFORT = 30_000_000;

    private static final int SHORT_BITS = 128;

    private final Horizon horizon;
    private final SparseGame game;
    private final Meter meter;
    private long effort;

    private ExactSteps(Horizon horizon, Meter meter) {
        this.horizon = horizon;
        this.game = horizon.game();
        this.meter = meter;
    }

    static @Nullable IntFunction<@Nullable Rational> solve(
            Horizon horizon, IntFunction<@Nullable Rational> last, Meter meter) {
        try {
            Rational[] values = new ExactSteps(horizon, meter).solve(last);
            return state -> values[state];
        } catch (GaveUpException | OutOfMemoryError outOfReach) {
            return null;
        }
    }

    private Rational[] solve(IntFunction<@Nullable Rational> last) {
        Layers layers = new Layers(horizon.wanted());
        long time = horizon.steps();
        Rational[] values = new Rational[layers.within(time, game)];
        for (int state = 0; state < values.length; state++) {
            Rational value = last.apply(state);
            if (value == null) {
                throw new GaveUpException("a value is not known exactly");
            }
            values[state] = value;
        }
        for (Phase phase : horizon.phases()) {
            boolean changes = true;
            for (long step = 0; step < phase.steps() && changes; step++) {
                Rational[] next = step(phase, values, layers.within(time - step - 1, game));
                changes = !Arrays.equals(next, 0, next.length, values, 0, next.length);
                values = next;
            }
            time -= phase.steps();
        }
        return values;
    }

    private Rational[] step(Phase phase, Rational[] values, int states) {
        Rational others = phase.others() == null ? null : Rational.exactly(phase.others());
        Rational[] next = new Rational[states];
        for (int state = 0; state < states; state++) {
            next[state] = phase.moving().get(state) ? best(state, values) : others == null ? values[state] : others;
        }
        return next;
    }

    private Rational best(int state, Rational[] values) {
        Rational best = null;
        Rational sum = Rational.ZERO;
        for (long at = game.firstEdge(state); at < game.endEdge(state); at++) {
            long edge = game.edge(at);
            int target = Edge.target(edge);
            Rational value = target != Edge.REWARD ? values[target] : horizon.collects() ? Rational.ONE : Rational.ZERO;
            if (value.signum() != 0) {
                sum = sum.add(game.exactWeight(at).multiply(value));
            }
            spend(1 + sum.bitLength() / SHORT_BITS);
            if (Edge.endsRow(edge)) {
                best = best == null
                        ? sum
                        : game.wish(state, horizon.direction()) == Direction.MAX ? best.max(sum) : best.min(sum);
                sum = Rational.ZERO;
            }
        }
        return Objects.requireNonNull(best);
    }

    /** Reducing a fraction takes time with the square of its length. */
    private void spend(long length) {
        effort += length * length;
        meter.tick(100 * length * length);
        if (effort > MOST_EFFORT) {
            throw new GaveUpException("the numbers grow too long");
        }
    }
}
