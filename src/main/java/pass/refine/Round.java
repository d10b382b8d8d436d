package pass.refine;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import pass.abstraction.Abstraction;
import pass.explore.StateSpace;
import pass.game.Edge;
import pass.game.SparseGame;
import pass.model.Bounds;
import pass.model.Budget;
import pass.model.Direction;
import pass.model.Exprs;
import pass.model.Step;
import pass.model.Valuation;
import pass.smt.Smt;
import pass.solve.Solution;
import pass.solve.Strategy;

/** An abstraction with its solved game: what a {@link Refiner} looks at. */
public final class Round {
    /** Initial states whose bound is within this share of the gap from the deciding one are refined with it. */
    private static final double NEARLY_DECIDING = 0.05;

    private final Task task;
    private final Abstraction abstraction;
    private final StateSpace space;
    private final SparseGame game;
    private final Evaluation evaluation;
    private final Smt smt;
    private final Budget budget;
    private final double[] weights;
    private @Nullable Strategy lowerStrategy;
    private @Nullable Strategy upperStrategy;

    Round(Task task, Abstraction abstraction, StateSpace space, Evaluation evaluation, Smt smt, Budget budget) {
        this.task = task;
        this.abstraction = abstraction;
        this.space = space;
        game = space.game().against(task.query().opponents());
        this.evaluation = evaluation;
        this.smt = smt;
        this.budget = budget;
        weights = space.game().weights().uppers();
    }

    public Abstraction abstraction() {
        return abstraction;
    }

    public StateSpace space() {
        return space;
    }

    public SparseGame game() {
        return game;
    }

    public Evaluation evaluation() {
        return evaluation;
    }

    /** A concrete initial state within an initial state; null if the solver finds none. */
    public @Nullable Valuation witness(int initial) {
        return new PathCheck(this, Path.at(initial), Exprs.TRUE).witness();
    }

    public Solution solution() {
        return evaluation.solution();
    }

    /** What is proved of a state's value. */
    public Bounds bounds(int state) {
        return evaluation.bounds(state);
    }

    public Strategy lowerStrategy() {
        if (lowerStrategy == null) {
            lowerStrategy = evaluation.solver().strategy(solution(), Direction.MIN, null);
        }
        return lowerStrategy;
    }

    /** Differs from the lower strategy only where that pays. */
    public Strategy upperStrategy() {
        if (upperStrategy == null) {
            upperStrategy = evaluation.solver().strategy(solution(), Direction.MAX, lowerStrategy());
        }
        return upperStrategy;
    }

    /** Whether the two games certainly differ in a state's value. */
    public boolean hasGap(int state) {
        return solution().lowerGame().upper(state) < solution().upperGame().lower(state);
    }

    public Step step(int state, long edge) {
        return abstraction.step(space.state(state), (int) (edge - game().firstEdge(state)));
    }

    /** An edge's probability or reward, rounded up. */
    public double weight(long edge) {
        return weights[Edge.weight(game().edge(edge))];
    }

    public int target(long edge) {
        return Edge.target(game().edge(edge));
    }

    public Task task() {
        return task;
    }

    public Estimate estimate() {
        return evaluation.estimate();
    }

    Smt smt() {
        return smt;
    }

    Budget budget() {
        return budget;
    }

    /** What player 1 wants in a state. */
    Direction wish(int state) {
        return game.wish(state, task.query().direction());
    }

    /**
     * The strategy under which player 2 helps whoever moves in a state. If both sides keep to its moves, the two games
     * are at least as far apart as they were, and by player 2's choices alone.
     */
    Strategy optimalStrategy(int state) {
        return wish(state) == Direction.MAX ? upperStrategy() : lowerStrategy();
    }

    /** The initial states whose bounds keep the answer open. Another one's gap may never close, and need not. */
    public List<Integer> decidingStates() {
        Direction end = Objects.requireNonNullElse(
                task.demand().openEnd(estimate()), task.demand().ends().get(0));
        Bounds answer = estimate().end(end);
        double slack = Double.isFinite(answer.width()) ? NEARLY_DECIDING * answer.width() : 0;
        List<Integer> deciding = new ArrayList<>();
        for (int state = 0; state < game().initialStates(); state++) {
            Bounds bounds = solution().bounds(state);
            if (end == Direction.MAX
                    ? bounds.upper() >= answer.upper() - slack
                    : bounds.lower() <= answer.lower() + slack) {
                deciding.add(state);
            }
        }
        return deciding;
    }
}
