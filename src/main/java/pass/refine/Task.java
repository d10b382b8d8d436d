package pass.refine;

import pass.game.SparseGame;
import pass.model.Bounds;
import pass.model.Direction;
import pass.model.Program;
import pass.model.Query;
import pass.model.Rewards;
import pass.solve.Solver;
import pass.solve.SolverOptions;

/** A query on a program, and what is wanted of it. */
public record Task(Program program, Query query, Demand demand, SolverOptions solverOptions) {
    /** The same for a program with the same values. */
    public Task on(Program equivalent) {
        return new Task(equivalent, query, demand, solverOptions);
    }

    /** For a game of this task's program. */
    public Solver solver(SparseGame game, SolverOptions options) {
        Solver plain = new Solver(game.against(query.opponents()), query.payoff(), query.direction(), options);
        return mayPayNegative() ? plain.withNegativeUnknownRewards() : plain;
    }

    /** What is known before any work. */
    public Estimate trivialEstimate() {
        Bounds any = query.rewards() == null
                ? new Bounds(0, 1)
                : new Bounds(mayPayNegative() ? Double.NEGATIVE_INFINITY : 0, Double.POSITIVE_INFINITY);
        return new Estimate(any, any, null);
    }

    /** Encloses all the ends that are wanted. */
    public Bounds wanted(Estimate estimate) {
        Direction first = demand.ends().get(0);
        Direction last = demand.ends().get(demand.ends().size() - 1);
        return estimate.end(first).hull(estimate.end(last));
    }

    boolean mayPayNegative() {
        Rewards rewards = query.rewards();
        return rewards != null && rewards.mayBeNegative();
    }
}
