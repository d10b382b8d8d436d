package pass.solve;

import java.util.Arrays;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import pass.game.Edge;
import pass.game.Rows;
import pass.game.SparseGame;
import pass.game.StateKind;
import pass.model.Bounds;
import pass.model.Budget;
import pass.model.Direction;
import pass.model.GaveUpException;
import pass.model.Payoff;
import pass.model.Rational;
import pass.model.Tolerance;
import pass.model.UndefinedException;

/**
 * The reward collected for ever in a game with opponents. Holding one side to a strategy leaves an MDP, whose {@link
 * TotalReward} bounds the game's. The value is the least fixed point, so the maximiser's strategy gets there by strict
 * improvements, and any strategy that is greedy at that point is best for the minimiser.
 */
public final class TotalGame {
    private static final double COARSEST = 1e-5;
    private static final double FINEST = 1e-14;
    private static final double TIGHTENING = 1e-3;
    /** Between two evaluations of the maximiser's strategy. */
    private static final int SWEEPS = 32;

    private final SparseGame game;
    private final Direction direction;
    private final SolverOptions options;
    private final double[] weights;
    /** The row that each state's side has chosen. */
    private final long[] rows;

    private final Values values;

    /** All states must have edges, and moves one row. Throws {@link UndefinedException} if a reward is negative. */
    public TotalGame(SparseGame game, Direction direction, SolverOptions options) {
        this.game = game;
        this.direction = direction;
        this.options = options;
        if (game.hasNegativeReward()) {
            throw new UndefinedException("against opponents, Fc and C take no negative rewards");
        }
        weights = game.weights().uppers();
        rows = new long[game.states()];
        Arrays.setAll(rows, game::firstEdge);
        values = new Values(game.states(), new Bounds(0, Double.POSITIVE_INFINITY));
    }

    /** Aims at the tolerance in the first {@code wanted} states. Running out of time only makes bounds wider. */
    public Values solve(int wanted, Tolerance tolerance, Budget budget) {
        double precision = Math.min(COARSEST, Math.max(tolerance.relative(), tolerance.absolute()) / 4);
        double[] guess = new double[game.states()];
        Arrays.setAll(guess, values::lower);
        try {
            improve(guess, 2 * COARSEST, budget);
            for (boolean isFinest = false; !isFinest && !values.meet(wanted, tolerance); precision *= TIGHTENING) {
                isFinest = precision <= FINEST;
                Tolerance each = new Tolerance(0, Math.max(FINEST, precision));
                double noise;
                do {
                    noise = evaluateMaximiser(guess, each, budget);
                } while (improve(guess, 2 * noise + FINEST, budget));
                Values upper =
                        holding(Direction.MIN, budget).solve(each, budget).values();
                for (int state = 0; state < rows.length; state++) {
                    values.narrow(state, 0, upper.upper(state));
                }
            }
        } catch (GaveUpException | OutOfMemoryError cutShort) {
            // Each bound was proved by itself.
        }
        return values;
    }

    /** By state, null for infinity; null if weights are inexact or it is out of reach. Best after {@link #solve}. */
    public @Nullable IntFunction<@Nullable Rational> exactValues(Budget budget) {
        while (true) {
            IntFunction<@Nullable Rational> exact =
                    holding(Direction.MAX, budget).exactValues(Direction.MIN, budget);
            if (exact == null || !improveExactly(exact)) {
                return exact;
            }
        }
    }

    /** Sets the guess to what the strategy ensures, and returns by what share that can be off. */
    private double evaluateMaximiser(double[] guess, Tolerance tolerance, Budget budget) {
        Values lower = holding(Direction.MAX, budget).solve(tolerance, budget).values();
        double noise = 0;
        for (int state = 0; state < guess.length; state++) {
            guess[state] = lower.lower(state);
            values.narrow(state, guess[state], Double.POSITIVE_INFINITY);
            noise = lower.upper(state) > guess[state] ? Math.max(noise, 1 - guess[state] / lower.upper(state)) : noise;
        }
        return noise;
    }

    /** Raises the guess by sweeps, and tells whether the maximiser found a row that is better by more than a share. */
    private boolean improve(double[] guess, double margin, Budget budget) {
        boolean hasSwitched = false;
        for (int sweep = 0; sweep < SWEEPS && (sweep == 0 || hasSwitched); sweep++) {
            budget.check();
            for (int state = guess.length - 1; state >= 0; state--) {
                boolean maximises = game.wish(state, direction) == Direction.MAX;
                double chosen = worth(rows[state], guess);
                for (long row = game.firstEdge(state); row < game.endEdge(state); row = Rows.end(game, row)) {
                    double other = row == rows[state] ? chosen : worth(row, guess);
                    if (maximises ? other > chosen * (1 + margin) : other < chosen) {
                        rows[state] = row;
                        chosen = other;
                        hasSwitched |= maximises;
                    }
                }
                guess[state] = Math.max(guess[state], chosen);
            }
        }
        return hasSwitched;
    }

    private double worth(long row, double[] guess) {
        double sum = 0;
        for (long at = row, end = Rows.end(game, row); at < end; at++) {
            int target = Edge.target(game.edge(at));
            sum += weights[Edge.weight(game.edge(at))] * (target == Edge.REWARD ? 1 : guess[target]);
        }
        return sum;
    }

    private boolean improveExactly(IntFunction<@Nullable Rational> exact) {
        boolean hasSwitched = false;
        for (int state = 0; state < rows.length; state++) {
            Rational best = game.wish(state, direction) == Direction.MAX ? exact.apply(state) : null;
            for (long row = game.firstEdge(state);
                    best != null && row < game.endEdge(state);
                    row = Rows.end(game, row)) {
                Rational mean = Rows.exactMean(game, row, exact);
                Rational other = mean == null ? null : mean.add(Rows.exactReward(game, row));
                if (other == null || other.compareTo(best) > 0) {
                    rows[state] = row;
                    best = other;
                    hasSwitched = true;
                }
            }
        }
        return hasSwitched;
    }

    /** For the MDP that is left to the other side, with all its states as initial ones. */
    private Solver holding(Direction side, Budget budget) {
        SparseGame held = new SparseGame(game.weights(), rows.length);
        for (int state = 0; state < rows.length; state++) {
            if (game.wish(state, direction) == side) {
                held.addEdges(game, rows[state], Rows.end(game, rows[state]));
            } else {
                held.addEdges(game, game.firstEdge(state), game.endEdge(state));
            }
            held.endState(StateKind.INNER);
        }
        TotalReward total = new TotalReward(held, side.opposite(), rows.length, budget);
        return new Solver(total.game(), Payoff.REWARD, total.direction(), options);
    }
}
