package pass.solve;

import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import pass.game.SparseGame;
import pass.model.Bounds;
import pass.model.Budget;
import pass.model.Direction;
import pass.model.GaveUpException;
import pass.model.Payoff;
import pass.model.Rational;
import pass.model.Tolerance;

/**
 * Solves the lower and the upper game of a {@link Solution}. Running out of time or memory only makes bounds wider.
 * Rewards throw {@link pass.model.UndefinedException} where a negative one can be collected for ever.
 */
public final class Solver {
    private static final double COARSEST = 1e-4;
    private static final double FINEST = 1e-15;
    /** A game up to this size is solved in rationals where doubles cannot meet the tolerance. */
    private static final int SMALL_EDGES = 5_000;

    private final SparseGame game;
    private final SolverOptions options;
    private final Objective lowerGame;
    private final Objective upperGame;

    public Solver(SparseGame game, Payoff payoff, Direction player1, SolverOptions options) {
        this(game, payoff, player1, options, false);
    }

    private Solver(SparseGame game, Payoff payoff, Direction player1, SolverOptions options, boolean negativeUnknowns) {
        this.game = game;
        this.options = options;
        lowerGame = new Objective(game, payoff, player1, Direction.MIN, negativeUnknowns);
        upperGame = lowerGame.dependsOnPlayer2()
                ? new Objective(game, payoff, player1, Direction.MAX, negativeUnknowns)
                : lowerGame;
    }

    /** A solver for which rewards beyond unknown states may be negative, even if none in the game is. */
    public Solver withNegativeUnknownRewards() {
        return new Solver(game, lowerGame.payoff, lowerGame.player1, options, true);
    }

    /** Encloses each game's values. Those that are exactly 0, exactly 1 or infinite come out as points. */
    public Solution solve(Tolerance tolerance, Budget budget) {
        boolean twice = upperGame != lowerGame;
        Meter meter = twice ? new Meter(budget).share(0.6) : new Meter(budget);
        Values lower = solve(lowerGame, tolerance, meter);
        Meter rest = new Meter(budget);
        Values upper = twice ? solve(upperGame, tolerance, rest) : lower;
        return new Solution(lower, upper, meter.sweeps + rest.sweeps);
    }

    /**
     * For probabilities, from the graph alone: each value as the point 0 (exactly 0), 1 (exactly 1) or 0.5 (strictly
     * between), and as [0, 1] where time ran out.
     */
    public Solution classify(Budget budget) {
        if (lowerGame.payoff == Payoff.REWARD) {
            throw new IllegalStateException("only probabilities are classified");
        }
        Meter meter = new Meter(budget);
        Values lower = allocate(lowerGame);
        fill(lowerGame, lower, GameSolver.GRAPH_ONLY, meter);
        Values upper = lower;
        if (upperGame != lowerGame) {
            upper = allocate(upperGame);
            fill(upperGame, upper, GameSolver.GRAPH_ONLY, meter);
        }
        return new Solution(lower, upper, 0);
    }

    /** One game's exact value by state, null for infinity; null if weights are inexact or it is out of reach. */
    public @Nullable IntFunction<@Nullable Rational> exactValues(Direction player2, Budget budget) {
        return exactValues(player2, state -> true, budget);
    }

    /** The same, to be asked of the wanted states alone. It looks only at what they lead to. */
    public @Nullable IntFunction<@Nullable Rational> exactValues(
            Direction player2, IntPredicate isWanted, Budget budget) {
        Objective objective = objective(player2);
        Meter meter = new Meter(budget);
        Values values = allocate(objective);
        return fill(objective, values, Tolerance.DEFAULT.relative(), meter)
                ? ExactSolver.solve(objective, values, isWanted, meter)
                : null;
    }

    /**
     * A near-optimal strategy in one of the games. It keeps the move and the row of {@code preferred} unless another is
     * surely better, and whoever wants runs to end breaks ties so that they do.
     */
    public Strategy strategy(Solution solution, Direction player2, @Nullable Strategy preferred) {
        return new StrategyFinder(objective(player2), solution.game(player2), options.equality(), preferred).strategy();
    }

    private Objective objective(Direction player2) {
        return player2 == Direction.MIN ? lowerGame : upperGame;
    }

    private Values solve(Objective objective, Tolerance tolerance, Meter meter) {
        Values values = allocate(objective);
        double precision = Math.max(FINEST, Math.min(COARSEST, Math.max(tolerance.relative(), tolerance.absolute())));
        double previous = Double.POSITIVE_INFINITY;
        while (fill(objective, values, precision, meter)) {
            double excess = excess(values, tolerance);
            if (excess == 0) {
                break;
            } else if (precision == FINEST || excess >= previous / 2) {
                if (game.edges() <= SMALL_EDGES) {
                    narrowExactly(objective, values, meter.share(0.5));
                }
                break;
            }
            previous = excess;
            precision = Math.max(FINEST, precision / excess / 100);
        }
        return values;
    }

    /** How many times too wide the worst initial state is; 0 if all meet the tolerance. */
    private double excess(Values values, Tolerance tolerance) {
        double worst = 0;
        for (int state = 0; state < Math.min(game.initialStates(), game.states()); state++) {
            Bounds bounds = values.bounds(state);
            if (!tolerance.isMetBy(bounds)) {
                double size = Math.max(Math.abs(bounds.lower()), Math.abs(bounds.upper()));
                double excess = bounds.width() / Math.max(tolerance.absolute(), tolerance.relative() * size);
                worst = Math.max(worst, Double.isNaN(excess) ? Double.POSITIVE_INFINITY : excess);
            }
        }
        return worst;
    }

    private void narrowExactly(Objective objective, Values values, Meter meter) {
        IntFunction<@Nullable Rational> exact = ExactSolver.solve(objective, values, state -> true, meter);
        for (int state = 0; exact != null && state < game.states(); state++) {
            Rational value = exact.apply(state);
            if (value != null) {
                values.set(state, value.roundDown(), value.roundUp());
            }
        }
    }

    private Values allocate(Objective objective) {
        try {
            return new Values(game.states(), objective.widest());
        } catch (OutOfMemoryError noRoom) {
            return new Values(0, objective.widest());
        }
    }

    /** Tells whether it got to every state. The others get what bounds come cheaply. */
    private boolean fill(Objective objective, Values values, double precision, Meter meter) {
        if (values.states() < game.states()) {
            return false;
        }
        Meter most = meter.most();
        boolean isWhole = finishes(() -> new GameSolver(objective, values, options, precision, most).solve());
        meter.sweeps += most.sweeps;
        if (!isWhole && precision != GameSolver.GRAPH_ONLY) {
            finishes(() -> new GameSolver(objective, values, options, precision, meter.briefly()).salvage());
        }
        return isWhole;
    }

    private static boolean finishes(Runnable work) {
        try {
            work.run();
            return true;
        } catch (GaveUpException | OutOfMemoryError cutShort) {
            return false;
        }
    }
}
