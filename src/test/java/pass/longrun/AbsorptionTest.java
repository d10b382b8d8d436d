package pass.longrun;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Objects;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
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

class AbsorptionTest {
    private static final int SAMPLES = 300;

    /** Each inner state leads to the next one or to the ends, but for a trap now and then. */
    private static SparseGame chain(Random random, Payoff payoff) {
        int size = 2 + random.nextInt(12);
        SparseGame game = new SparseGame(new Weights(), 1);
        for (int state = 0; state < size; state++) {
            if (payoff == Payoff.REWARD) {
                game.addEdge(Edge.of(Edge.REWARD, game.weights().id(Real.of(Rational.of(1 + random.nextInt(9), 7)))));
            }
            boolean isTrap = state == size - 1 && random.nextInt(4) == 0;
            Rational rare = Rational.of(1, 3 + (long) Math.pow(10, random.nextInt(random.nextInt(8) == 0 ? 12 : 2)));
            int[] targets = {state + 1, random.nextInt(size + 2), random.nextInt(state + 1)};
            Rational[] chances = {rare, rare, Rational.ONE.subtract(rare).subtract(rare)};
            for (int i = 0; i < targets.length; i++) {
                int target = isTrap ? state : targets[i];
                game.addEdge(Edge.of(target, game.weights().id(Real.of(chances[i]))) | (i == 2 ? Edge.ENDS_MOVE : 0));
            }
            game.endState(StateKind.INNER);
        }
        game.endState(StateKind.GOAL);
        game.endState(payoff == Payoff.REWARD ? StateKind.GOAL : StateKind.MISS);
        return game;
    }

    @ParameterizedTest
    @EnumSource(Payoff.class)
    void boundsHoldTheExactValueAndAreOftenNarrow(Payoff payoff) {
        int narrow = 0;
        for (int seed = 0; seed < SAMPLES; seed++) {
            SparseGame game = chain(new Random(seed * 0x9E3779B97F4A7C15L), payoff);
            Bounds bounds = Absorption.enclose(game, payoff, Tolerance.DEFAULT, Budget.unlimited());
            if (Double.isFinite(bounds.width())) {
                Solver solver = new Solver(game, payoff, Direction.MAX, SolverOptions.DEFAULT);
                Rational exact = Objects.requireNonNull(solver.exactValues(Direction.MIN, Budget.unlimited()))
                        .apply(0);
                assertTrue(
                        exact != null && bounds.lower() <= exact.roundDown() && exact.roundUp() <= bounds.upper(),
                        "seed " + seed + ": " + bounds + " misses " + exact);
                narrow += Tolerance.DEFAULT.isMetBy(bounds) ? 1 : 0;
            }
        }
        assertTrue(narrow > SAMPLES / 3, narrow + " are narrow");
    }
}
