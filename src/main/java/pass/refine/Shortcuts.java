package pass.refine;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import pass.abstraction.Abstraction;
import pass.abstraction.Oracle;
import pass.abstraction.Predicate;
import pass.counter.Acceleration;
import pass.counter.Landmarks;
import pass.counter.Progress;
import pass.explore.StateSpace;
import pass.game.Rows;
import pass.game.SparseGame;
import pass.game.StateKind;
import pass.model.Bounds;
import pass.model.Budget;
import pass.model.Direction;
import pass.model.GaveUpException;
import pass.solve.Solution;

/** Tries the methods for long counters on a round that refinement would have to count its way out of. */
final class Shortcuts {
    /** They look at each edge of the game by itself, which would take too long in a larger one. */
    private static final long MAX_EDGES = 400_000;

    static final int FIRST_SIZE = 1 << 11;
    private static final int MAX_GAMES = 400;

    private final Round round;
    private final Task task;
    /** Bounds on some states go into the next game, so they must be better than those asked for. */
    private final Task sharper;

    private final Budget budget;
    private final int maxSize;
    private final Observer observer;
    private Estimate best;

    Shortcuts(Round round, Budget budget, int maxSize, Observer observer) {
        this.round = round;
        this.observer = observer;
        task = round.task();
        Demand demand = task.demand();
        sharper = new Task(
                task.program(),
                task.query(),
                new Demand(demand.ends(), demand.tolerance().scaled(1e-2), demand.threshold()),
                task.solverOptions());
        this.budget = budget;
        this.maxSize = maxSize;
        best = round.estimate();
    }

    /** At least as good as the round's own estimate. */
    Estimate estimate(Oracle oracle) {
        try {
            if (isFit(round.space())) {
                enforceProgress();
                accelerate(oracle);
            }
        } catch (GaveUpException e) {
            // What was proved until then stands, and refinement goes on.
        }
        return best;
    }

    private static boolean isFit(StateSpace space) {
        return space.isComplete()
                && !space.game().has(StateKind.FAULT)
                && space.game().edges() <= MAX_EDGES;
    }

    private void enforceProgress() {
        Direction staying = task.query().payoff().likesStaying();
        SparseGame game = round.game();
        Set<Long> denied = new HashSet<>();
        // Where player 1 wants runs to end, it is held to one strategy, which leaves player 2 alone in an MDP.
        for (int state = 0; state < game.states(); state++) {
            long row = round.wish(state) == staying
                    ? -1
                    : round.optimalStrategy(state).row(state);
            if (row >= 0) {
                Rows.byMove(game, state).stream()
                        .filter(move -> !move.contains(row))
                        .forEach(denied::addAll);
            }
        }
        Progress.enforced(round.abstraction(), round.space(), row -> !denied.contains(row), budget, observer::detail)
                .ifPresent(enforced -> learnOneSide(enforced, staying.opposite()));
    }

    private void accelerate(Oracle oracle) {
        // Acceleration fixes and improves the strategy of one scheduler.
        if (isDone() || round.game().hasOpponents()) {
            return;
        }
        Abstraction abstraction = round.abstraction();
        StateSpace space = round.space();
        Solution solution = round.solution();
        List<Predicate> landmarks = Landmarks.of(abstraction.problem(), abstraction.precision());
        if (!landmarks.isEmpty()) {
            abstraction = new Abstraction(
                    abstraction.problem(), abstraction.precision().with(landmarks), oracle);
            space = abstraction.explorer(budget).explore(MAX_EDGES, true, budget, states -> {});
            if (!isFit(space)) {
                return;
            }
            solution = learn(space.game()).solution();
        }
        Acceleration acceleration = new Acceleration(abstraction, space, solution, budget, observer::detail);
        int size = FIRST_SIZE;
        for (int games = 0; games < MAX_GAMES && size <= maxSize && acceleration.applies() && !isDone(); games++) {
            Acceleration.Game game = acceleration.build(size, true);
            Evaluation evaluation = learn(game.game());
            if (game.hasChoiceAtFrontier() && !isDone()) {
                learnOneSide(
                        acceleration.build(size, false).game(), task.query().direction());
            }
            if (!isDone() && !game.learn(evaluation.solution())) {
                size = game.isCutShort() ? 8 * size : Integer.MAX_VALUE;
            }
        }
    }

    private boolean isDone() {
        return task.demand().isMetBy(best);
    }

    private Evaluation learn(SparseGame game) {
        Evaluation evaluation = new Evaluation(game, sharper, budget);
        best = task.demand().judged(best.intersect(evaluation.estimate()));
        return evaluation;
    }

    /** From a game whose lower bounds alone hold, if the wish is for a maximum, and else its upper bounds. */
    private void learnOneSide(SparseGame game, Direction wish) {
        Estimate estimate = new Evaluation(game, sharper, budget).estimate();
        best = task.demand()
                .judged(best.intersect(
                        new Estimate(side(estimate.least(), wish), side(estimate.greatest(), wish), null)));
    }

    private static Bounds side(Bounds bounds, Direction wish) {
        return wish == Direction.MAX
                ? new Bounds(bounds.lower(), Double.POSITIVE_INFINITY)
                : new Bounds(Double.NEGATIVE_INFINITY, bounds.upper());
    }
}
