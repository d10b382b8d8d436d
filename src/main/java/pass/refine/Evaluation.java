package pass.refine;

import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import pass.game.SparseGame;
import pass.model.Bounds;
import pass.model.Budget;
import pass.model.Direction;
import pass.model.Formula.Threshold;
import pass.model.Payoff;
import pass.model.Rational;
import pass.model.Real;
import pass.model.Tolerance;
import pass.model.UndefinedException;
import pass.solve.Solution;
import pass.solve.Solver;
import pass.solve.Values;

/** A game, solved until a demand is met or the gap that remains is the game's own and no numerical error. */
public final class Evaluation {
    /** Each further try asks the solver for this share of the last tolerance. */
    private static final double TIGHTENING = 1.0 / 64;

    private static final int MAX_TRIES = 4;

    private final SparseGame game;
    private final Demand demand;
    private final Solver solver;
    private final Solution solution;
    private final Estimate estimate;
    private boolean isClassified;

    public Evaluation(SparseGame game, Task task, Budget budget) {
        this.game = game;
        demand = task.demand();
        solver = task.solver(game, task.solverOptions());
        if (isQualitative(task)) {
            Solution classes = solver.classify(budget);
            Estimate classified = estimate(classes);
            if (classified.verdict() != null) {
                solution = classes;
                isClassified = true;
                estimate = new Estimate(
                        unclassified(classified.least()), unclassified(classified.greatest()), classified.verdict());
                return;
            }
        }
        Solution solved = solveUnlessInDoubt(budget);
        if (solved == null) {
            estimate = task.trivialEstimate();
            Values widest = new Values(0, estimate.least());
            solution = new Solution(widest, widest, 0);
            return;
        }
        solution = solved;
        Estimate numeric = estimate(solution);
        boolean triesExact = demand.threshold() != null && numeric.verdict() == null && isBlurred(solution);
        estimate = triesExact ? new Estimate(numeric.least(), numeric.greatest(), exactVerdict(budget)) : numeric;
    }

    Solver solver() {
        return solver;
    }

    public Solution solution() {
        return solution;
    }

    Bounds bounds(int state) {
        return isClassified ? unclassified(solution.bounds(state)) : solution.bounds(state);
    }

    public Estimate estimate() {
        return estimate;
    }

    /** Why a game without a gap of its own was not solved well enough. */
    static String shortfall(Budget budget) {
        return budget.isNearlySpent() ? budget.reason() : "the numerical methods could get no closer";
    }

    private static boolean isQualitative(Task task) {
        Threshold threshold = task.demand().threshold();
        return threshold != null
                && task.query().payoff() != Payoff.REWARD
                && (threshold.value().equals(Real.ZERO) || threshold.value().equals(Real.ONE));
    }

    /** A class between 0 and 1 is no value. */
    private static Bounds unclassified(Bounds classes) {
        return new Bounds(Math.floor(classes.lower()), Math.ceil(classes.upper()));
    }

    /** Null if a negative reward can be collected for ever, but perhaps only by player 2's doing. */
    private @Nullable Solution solveUnlessInDoubt(Budget budget) {
        try {
            return solve(budget);
        } catch (UndefinedException negativeCycle) {
            if (game.hasRowChoice() || IntStream.range(0, game.weights().size()).anyMatch(game.weights()::isRange)) {
                return null;
            }
            throw negativeCycle;
        }
    }

    private Solution solve(Budget budget) {
        Tolerance tolerance = demand.tolerance().scaled(game.hasRowChoice() ? 0.25 : 1);
        Solution best = solver.solve(tolerance, budget);
        for (int tries = 1; tries < MAX_TRIES && !demand.isMetBy(estimate(best)) && isBlurred(best); tries++) {
            tolerance = tolerance.scaled(TIGHTENING);
            Solution next = solver.solve(tolerance, budget);
            if (budget.isSpent()) {
                break;
            }
            best = next;
        }
        return best;
    }

    /** Whether exact values of the two games might meet the demand. */
    private boolean isBlurred(Solution candidate) {
        Direction end = demand.openEnd(estimate(candidate));
        if (end == null) {
            return false;
        }
        Bounds lower = extreme(end, candidate.lowerGame());
        Bounds upper = extreme(end, candidate.upperGame());
        if (demand.threshold() != null) {
            return demand.verdict(lower) == null || demand.verdict(upper) == null;
        }
        double gapStart = lower.upper();
        double gapEnd = upper.lower();
        return gapStart >= gapEnd || demand.tolerance().isMetBy(new Bounds(gapStart, gapEnd));
    }

    private Estimate estimate(Solution candidate) {
        return demand.judged(new Estimate(end(Direction.MIN, candidate), end(Direction.MAX, candidate), null));
    }

    private Bounds end(Direction end, Solution candidate) {
        return new Bounds(
                extreme(end, candidate.lowerGame()).lower(),
                extreme(end, candidate.upperGame()).upper());
    }

    private Bounds extreme(Direction end, Values values) {
        Bounds extreme = new Bounds(values.lower(0), values.upper(0));
        for (int state = 1; state < game.initialStates(); state++) {
            extreme = extreme.extreme(end, new Bounds(values.lower(state), values.upper(state)));
        }
        return extreme;
    }

    private @Nullable Boolean exactVerdict(Budget budget) {
        Threshold threshold = Objects.requireNonNull(demand.threshold());
        IntFunction<@Nullable Rational> lower = solver.exactValues(Direction.MIN, budget);
        IntFunction<@Nullable Rational> upper =
                solution.lowerGame() == solution.upperGame() ? lower : solver.exactValues(Direction.MAX, budget);
        return (lower == null || upper == null)
                ? null
                : demand.verdict(
                        compare(lower, threshold.value().upper()),
                        compare(upper, threshold.value().lower()));
    }

    /** How the wanted end of the initial values compares with a number. */
    private int compare(IntFunction<@Nullable Rational> values, Rational number) {
        int direction = demand.ends().get(0) == Direction.MAX ? 1 : -1;
        int extreme = -1;
        for (int state = 0; state < game.initialStates(); state++) {
            Rational value = values.apply(state);
            extreme = Math.max(extreme, direction * (value == null ? 1 : Integer.signum(value.compareTo(number))));
        }
        return direction * extreme;
    }
}
