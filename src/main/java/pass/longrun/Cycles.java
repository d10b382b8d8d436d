package pass.longrun;

import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import pass.game.Edge;
import pass.game.SparseGame;
import pass.game.StateKind;
import pass.game.Weights;
import pass.model.Bounds;
import pass.model.Budget;
import pass.model.Direction;
import pass.model.Payoff;
import pass.model.Rational;
import pass.model.Real;
import pass.model.Tolerance;
import pass.solve.Solver;
import pass.solve.SolverOptions;

/**
 * The gain of a bottom component with several nodes, as what is earned between two visits to its first node, over the
 * time that takes. The solver finds both without subtracting, however stiff the chain and however small the gain.
 */
final class Cycles {
    private final Solver earned;
    private final Solver duration;

    Cycles(Region region, Earnings earnings, SolverOptions options, Budget budget) {
        Weights weights = new Weights();
        SparseGame paying = new SparseGame(weights, 1);
        SparseGame timed = new SparseGame(weights, 1);
        for (int node = 0; node < region.nodes; node++) {
            budget.check();
            Real stay = Real.ONE.divide(region.exitRate(node));
            Real reward =
                    earnings.exact(region.states[node], region.origin[node]).multiply(stay);
            if (!reward.equals(Real.ZERO)) {
                paying.addEdge(Edge.of(Edge.REWARD, weights.id(reward)));
            }
            timed.addEdge(Edge.of(Edge.REWARD, weights.id(stay)));
            for (int entry = region.firstEntry[node], end = region.firstEntry[node + 1]; entry < end; entry++) {
                int target = region.target[entry] == 0 ? region.nodes : region.target[entry];
                long edge = Edge.of(target, weights.id(region.exactWeight(entry).multiply(stay)));
                paying.addEdge(entry + 1 == end ? edge | Edge.ENDS_MOVE : edge);
                timed.addEdge(entry + 1 == end ? edge | Edge.ENDS_MOVE : edge);
            }
            paying.endState(StateKind.INNER);
            timed.endState(StateKind.INNER);
        }
        paying.endState(StateKind.GOAL);
        timed.endState(StateKind.GOAL);
        earned = new Solver(paying, Payoff.REWARD, Direction.MAX, options);
        duration = new Solver(timed, Payoff.REWARD, Direction.MAX, options);
    }

    Bounds gain(Tolerance tolerance, double magnitude, Budget budget) {
        Tolerance each = new Tolerance(0, Math.max(tolerance.relative(), tolerance.absolute() / magnitude) / 3);
        Bounds time = duration.solve(each, budget.part(0.5)).bounds(0);
        Bounds frequency =
                new Bounds(Math.max(0, Math.nextDown(1 / time.upper())), Math.nextUp(1 / Math.abs(time.lower())));
        return earned.solve(each, budget).bounds(0).times(frequency);
    }

    /** Null if out of reach. */
    @Nullable
    Rational exactGain(Budget budget) {
        Rational reward = exact(earned, budget);
        Rational time = reward == null ? null : exact(duration, budget);
        return reward == null || time == null ? null : reward.divide(time);
    }

    private static @Nullable Rational exact(Solver solver, Budget budget) {
        IntFunction<@Nullable Rational> values = solver.exactValues(Direction.MIN, budget);
        return values == null ? null : values.apply(0);
    }
}
