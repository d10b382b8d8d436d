package pass.explain;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import pass.game.SparseGame;
import pass.model.Bounds;
import pass.model.Budget;
import pass.model.Direction;
import pass.model.Formula;
import pass.model.Rational;
import pass.model.Tolerance;
import pass.refine.Demand;
import pass.refine.Estimate;
import pass.refine.Evaluation;
import pass.refine.Task;
import pass.solve.Solution;
import pass.solve.Solver;
import pass.solve.SolverOptions;
import pass.solve.Strategy;
import pass.solve.Values;

/**
 * Finds a strategy for each side, and checks it: with its moves fixed, the game is solved again. Each side plays as if
 * the abstraction were against it, so what it achieves there, it achieves in the program.
 */
final class Synthesis {
    /** A move that loses little each time can lose much in a long run, so each try reads off closer values. */
    private static final List<Tolerance> TRIES =
            List.of(new Tolerance(0, 1e-8), new Tolerance(0, 1e-11), new Tolerance(0, 1e-14));
    /** The check's own error must leave room for the strategy's. */
    private static final double CHECK_SHARE = 1.0 / 64;

    /**
     * One side's moves, and what is proved of them.
     *
     * @param guarantee the value is at least this, if the wish is for a maximum, and else at most, whatever others do
     */
    record Side(Direction wish, Strategy strategy, double guarantee, boolean achievesAnswer) {}

    private final SparseGame game;
    private final Task task;
    private final Estimate answer;
    private final Budget budget;
    private final Solver solver;
    private final List<Side> sides = new ArrayList<>();

    /** {@code answer} is what the strategies must achieve. */
    Synthesis(SolvedGame solved, Estimate answer, Budget budget) {
        this.answer = answer;
        this.budget = budget;
        game = solved.game();
        task = solved.task();
        SolverOptions options = task.solverOptions();
        solver = task.solver(game, new SolverOptions(options.order(), options.maxSweeps(), 0));
        for (Direction wish : wishes(task)) {
            sides.add(side(wish));
        }
    }

    /** What the scheduler or coalition wants, and then what its opponents want, if it has any. */
    static List<Direction> wishes(Task task) {
        Direction direction = task.query().direction();
        return task.query().opponents().isEmpty() ? List.of(direction) : List.of(direction, direction.opposite());
    }

    /** Whether the bound on which a side can count is the answer's, or is within the tolerance of the best possible. */
    static boolean achieves(Estimate proved, Direction wish, Estimate answer, Demand demand) {
        return demand.ends().stream().allMatch(end -> {
            Bounds own = proved.end(end);
            Bounds best = answer.end(end);
            return wish == Direction.MAX
                    ? own.lower() >= best.lower() || demand.tolerance().isMetBy(new Bounds(own.lower(), best.upper()))
                    : own.upper() <= best.upper() || demand.tolerance().isMetBy(new Bounds(best.lower(), own.upper()));
        });
    }

    List<Side> sides() {
        return sides;
    }

    IntPredicate statesOf(Direction wish) {
        return state -> game.wish(state, task.query().direction()) == wish;
    }

    /** The moves of all sides. */
    Profile profile() {
        IntPredicate isFirst = statesOf(sides.get(0).wish());
        return new Profile(
                game, state -> sides.get(isFirst.test(state) ? 0 : 1).strategy().row(state));
    }

    private Side side(Direction wish) {
        Side side = check(wish, solver.solve(TRIES.get(0), budget));
        for (int i = 1; i < TRIES.size() && !side.achievesAnswer(); i++) {
            side = check(wish, solver.solve(TRIES.get(i), budget));
        }
        Solution exact = side.achievesAnswer() ? null : exactly(wish.opposite());
        return exact == null ? side : check(wish, exact);
    }

    private Side check(Direction wish, Solution solution) {
        budget.check();
        Strategy strategy = solver.strategy(solution, wish.opposite(), null);
        SparseGame fixed = new Profile(game, strategy::row).fixed(statesOf(wish));
        Demand demand = task.demand();
        Estimate proved =
                evaluate(fixed, new Demand(demand.ends(), demand.tolerance().scaled(CHECK_SHARE), null));
        // Whoever wins a threshold must win it with these moves, even where the value equals it.
        boolean achieves = achieves(proved, wish, answer, demand)
                && (answer.verdict() == null
                        || !wins(wish)
                        || answer.verdict().equals(evaluate(fixed, demand).verdict()));
        Bounds bounds = task.wanted(proved);
        budget.check();
        return new Side(wish, strategy, wish == Direction.MAX ? bounds.lower() : bounds.upper(), achieves);
    }

    private boolean wins(Direction wish) {
        Formula.Threshold threshold = task.demand().threshold();
        return threshold != null
                && Boolean.valueOf(threshold.relation().isUpperBound() == (wish == Direction.MIN))
                        .equals(answer.verdict());
    }

    private Estimate evaluate(SparseGame fixed, Demand demand) {
        return new Evaluation(fixed, new Task(task.program(), task.query(), demand, task.solverOptions()), budget)
                .estimate();
    }

    /** One game's values from strategy iteration in rationals; null if that is out of reach. */
    private @Nullable Solution exactly(Direction player2) {
        IntFunction<@Nullable Rational> exact = solver.exactValues(player2, budget);
        if (exact == null) {
            return null;
        }
        Values values = new Values(game.states(), Bounds.exactly(Double.POSITIVE_INFINITY));
        for (int state = 0; state < game.states(); state++) {
            Rational value = exact.apply(state);
            if (value != null) {
                values.set(state, value.roundDown(), value.roundUp());
            }
        }
        return new Solution(values, values, 0);
    }
}
