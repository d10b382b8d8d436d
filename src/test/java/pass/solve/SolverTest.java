package pass.solve;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static pass.solve.Sketch.coin;
import static pass.solve.Sketch.step;
import static pass.solve.Sketch.tenToMinus;

import java.math.BigInteger;
import org.junit.jupiter.api.Test;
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
import pass.model.UndefinedException;

class SolverTest {
    private static final Rational HALF = Rational.of(1, 2);

    private static Solver solver(Sketch sketch, Payoff payoff, Direction direction) {
        return new Solver(sketch.build(), payoff, direction, SolverOptions.DEFAULT);
    }

    private static Solution solve(Solver solver) {
        return solver.solve(Tolerance.DEFAULT, Budget.unlimited());
    }

    private static void assertTight(Rational expected, Bounds bounds) {
        assertTrue(bounds.lower() <= expected.roundDown() && expected.roundUp() <= bounds.upper(), bounds::toString);
        assertTrue(Tolerance.DEFAULT.isMetBy(bounds), bounds::toString);
    }

    /** From state 0, either arm takes {@code length} heads in a row to get through; tails lead back to 0. */
    private static Sketch twoArms(int length, StateKind secondEnd) {
        Sketch sketch = new Sketch().moves(coin(1, Rational.of(7, 10), 1, length + 2));
        for (StateKind end : new StateKind[] {StateKind.GOAL, secondEnd}) {
            for (int at = 0; at < length; at++) {
                sketch.moves(coin(1, HALF, sketch.states.size() + 1, 0));
            }
            sketch.add(end);
        }
        return sketch;
    }

    /** A fair walk on 0..size, from 1, that may also rest. Its goal is at the far end. */
    private static Sketch walk(int size, StateKind nearEnd) {
        Sketch sketch = new Sketch();
        for (int at = 0; at < size - 1; at++) {
            sketch.moves(step(0, at), coin(1, HALF, at + 1, at == 0 ? size : at - 1));
        }
        return sketch.add(StateKind.GOAL).add(nearEnd);
    }

    @Test
    void solvesChainsWhoseRunsAreAstronomicallyLong() {
        Solver probability = solver(twoArms(1500, StateKind.MISS), Payoff.REACHABILITY, Direction.MAX);
        assertTight(Rational.of(7, 10), solve(probability).bounds(0));
        Rational steps = Rational.of(BigInteger.valueOf(3).shiftLeft(300).subtract(BigInteger.TWO));
        assertTight(
                steps,
                solve(solver(twoArms(300, StateKind.GOAL), Payoff.REWARD, Direction.MAX))
                        .bounds(0));
    }

    @Test
    void solvesALongWalk() {
        int size = 20_000;
        Sketch ruin = walk(size, StateKind.MISS);
        assertTight(
                Rational.of(1, size),
                solve(solver(ruin, Payoff.REACHABILITY, Direction.MAX)).bounds(0));
        assertTight(
                Rational.of(1, size),
                solve(solver(ruin, Payoff.SAFETY, Direction.MIN)).bounds(0));
        Solver duration = solver(walk(size, StateKind.GOAL), Payoff.REWARD, Direction.MIN);
        assertTight(Rational.of(size - 1), solve(duration).bounds(0));
    }

    /** Only the sum of the two coordinates matters, so all rows tie; moves that keep it make end components. */
    @ParameterizedTest
    @EnumSource(Order.class)
    void solvesAGameFullOfTies(Order order) {
        int side = 40;
        Sketch sketch = new Sketch();
        for (int state = 0; state < side * side; state++) {
            int sum = state / side + state % side;
            if (sum >= side - 1) {
                sketch.add(sum == side - 1 ? StateKind.GOAL : StateKind.MISS);
                continue;
            }
            int below = sum == 0 ? side * side - 1 : state % side > 0 ? state - 1 : state - side;
            Sketch.Row[] rows = {coin(0, HALF, state + 1, below), coin(0, HALF, state + side, below)};
            if (state % 3 == 0) {
                sketch.rows(rows);
            } else {
                sketch.moves(rows[0], rows[1], step(0, state % side > 0 ? state + side - 1 : state + sum - sum * side));
            }
        }
        Solver solver =
                new Solver(sketch.build(), Payoff.REACHABILITY, Direction.MAX, new SolverOptions(order, 10_000, 0));
        assertTight(Rational.of(1, side), solve(solver).bounds(0));
    }

    @Test
    void meetsTheToleranceAfterManyComponents() {
        int rounds = 5_000;
        Sketch sketch = new Sketch();
        for (int round = 0; round < rounds; round++) {
            sketch.moves(step(1, 2 * round + 1)).moves(coin(0, Rational.of(1, 1000), 2 * round + 2, 2 * round));
        }
        Solver solver = solver(sketch.add(StateKind.GOAL), Payoff.REWARD, Direction.MIN);
        assertTight(Rational.of(1000L * rounds), solve(solver).bounds(0));
    }

    @Test
    void tellsNearlyCertainFromCertain() {
        for (Rational chance : new Rational[] {tenToMinus(400), Rational.ONE.subtract(tenToMinus(18))}) {
            Sketch sketch = new Sketch()
                    .moves(coin(0, chance, 1, 2))
                    .add(StateKind.GOAL)
                    .add(StateKind.MISS);
            Solution classes =
                    solver(sketch, Payoff.REACHABILITY, Direction.MAX).classify(Budget.unlimited());
            assertEquals(Bounds.exactly(0.5), classes.bounds(0));
        }
    }

    @Test
    void leavesSoundBoundsWhenTimeIsUp() {
        int size = 100_000;
        Solver solver = solver(walk(size, StateKind.MISS), Payoff.REACHABILITY, Direction.MAX);
        Budget spent = new Budget(0, Long.MAX_VALUE, 1);
        Bounds early = solver.solve(Tolerance.DEFAULT, spent).bounds(0);
        Bounds late = solver.solve(Tolerance.DEFAULT, Budget.unlimited()).bounds(0);
        assertTrue(early.lower() <= late.lower() && late.upper() <= early.upper(), early + " misses " + late);
        assertTrue(early.upper() < 1 && !Tolerance.DEFAULT.isMetBy(early), early::toString);
        assertEquals(new Bounds(0, 1), solver.classify(spent).bounds(0));
        assertNull(solver.exactValues(Direction.MIN, spent));
    }

    @Test
    void solvesOneGameWherePlayerTwoHasNoSay() {
        Sketch sketch = new Sketch().moves(coin(0, HALF, 1, 2)).add(StateKind.GOAL);
        Solution known = solve(solver(sketch.add(StateKind.MISS), Payoff.REACHABILITY, Direction.MAX));
        assertSame(known.lowerGame(), known.upperGame());
        Solution unknown = solve(solver(sketch.add(StateKind.FAULT), Payoff.REACHABILITY, Direction.MAX));
        assertNotSame(unknown.lowerGame(), unknown.upperGame());
    }

    @Test
    void refusesNegativeRewardsThatCanBeCollectedForEver() {
        for (int back : new int[] {0, 1}) {
            Sketch sketch = new Sketch()
                    .moves(step(-1, back), step(0, 2))
                    .moves(step(0, 0))
                    .add(StateKind.GOAL);
            assertThrows(UndefinedException.class, () -> solve(solver(sketch, Payoff.REWARD, Direction.MIN)));
            Bounds greatest =
                    solve(solver(sketch, Payoff.REWARD, Direction.MAX)).bounds(0);
            assertEquals(Bounds.exactly(Double.POSITIVE_INFINITY), greatest);
        }
    }

    @Test
    void unknownStatesMayHideNegativeRewards() {
        Sketch sketch =
                new Sketch().moves(step(1, 1)).moves(coin(0, HALF, 0, 2)).add(StateKind.FRONTIER);
        Solver solver = solver(sketch, Payoff.REWARD, Direction.MIN);
        assertTight(Rational.of(2), solve(solver).lowerGame().bounds(0));
        Bounds anything = new Bounds(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
        assertEquals(anything, solve(solver.withNegativeUnknownRewards()).bounds(0));
    }

    @Test
    void enclosesInexactWeights() {
        Weights weights = new Weights();
        Real chance = new Real(Rational.of(1, 3), Rational.of(1, 3).add(tenToMinus(9)));
        SparseGame game = new SparseGame(weights, 1);
        for (int state = 0; state < 2; state++) {
            game.addEdge(Edge.of(2 + state, weights.id(chance)));
            game.addEdge(Edge.of(1 - state, weights.id(Real.ONE.add(chance.negate()))) | Edge.ENDS_MOVE);
            game.endState(StateKind.INNER);
        }
        game.endState(StateKind.GOAL);
        game.endState(StateKind.MISS);
        Solver solver = new Solver(game, Payoff.REACHABILITY, Direction.MAX, SolverOptions.DEFAULT);
        for (Rational end : new Rational[] {chance.lower(), chance.upper()}) {
            assertTight(
                    Rational.ONE.divide(Rational.of(2).subtract(end)),
                    solve(solver).bounds(0));
        }
        assertNull(solver.exactValues(Direction.MIN, Budget.unlimited()));
    }

    @Test
    void findsAnExactValue() {
        var exact = solver(walk(200, StateKind.MISS), Payoff.REACHABILITY, Direction.MAX)
                .exactValues(Direction.MIN, Budget.unlimited());
        assertNotNull(exact);
        assertEquals(Rational.of(1, 200), exact.apply(0));
    }

    @Test
    void keepsAPreferredRowUnlessAnotherIsBetter() {
        Sketch sketch = new Sketch()
                .rows(coin(0, HALF, 1, 2), coin(0, HALF, 2, 1), coin(0, Rational.of(2, 3), 1, 2))
                .add(StateKind.GOAL)
                .add(StateKind.MISS);
        Solver solver = solver(sketch, Payoff.REACHABILITY, Direction.MAX);
        Strategy second = new Strategy(new long[] {2, -1, -1});
        assertEquals(2, solver.strategy(solve(solver), Direction.MIN, second).row(0));
        assertEquals(4, solver.strategy(solve(solver), Direction.MAX, second).row(0));
        assertEquals(-1, solver.strategy(solve(solver), Direction.MAX, null).row(1));
    }
}
