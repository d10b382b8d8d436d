package pass.longrun;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import pass.game.Edge;
import pass.game.SparseGame;
import pass.game.StateKind;
import pass.game.Weights;
import pass.longrun.Oracle.Row;
import pass.model.Bounds;
import pass.model.Budget;
import pass.model.Direction;
import pass.model.Rational;
import pass.model.Real;
import pass.model.Tolerance;
import pass.solve.SolverOptions;
import pass.solve.Values;

class AveragesTest {
    private static final Rational TEN = Rational.of(10);

    /** The rows of a CTMC if there is no choice, else of an MDP. */
    private static List<List<Row>> randomRows(Random random, boolean hasChoice, int decades, @Nullable BitSet counted) {
        int size = 2 + random.nextInt(hasChoice ? 4 : 6);
        int leastReward = random.nextBoolean() ? 0 : -3;
        List<List<Row>> rows = new ArrayList<>();
        for (int state = 0; state < size; state++) {
            rows.add(new ArrayList<>());
            for (int left = hasChoice ? 1 + random.nextInt(2) : 1; left > 0; left--) {
                Rational[] weights = new Rational[size];
                Arrays.fill(weights, Rational.ZERO);
                for (int edges = 1 + random.nextInt(3); edges > 0; edges--) {
                    int target = random.nextInt(4) == 0 ? state : random.nextInt(size);
                    weights[target] = Rational.of(1 + random.nextInt(9))
                            .divide(TEN.pow(random.nextBoolean() ? 0 : random.nextInt(decades + 1)));
                }
                Rational total = hasChoice ? Arrays.stream(weights).reduce(Rational.ZERO, Rational::add) : Rational.ONE;
                Arrays.setAll(weights, target -> weights[target].divide(total));
                Rational reward = counted == null
                        ? Rational.of(random.nextInt(leastReward, 4), 3)
                        : Rational.of(counted.get(state) ? 1 : 0);
                rows.get(state).add(new Row(reward, weights));
            }
        }
        return rows;
    }

    private static SparseGame game(List<List<Row>> rows) {
        SparseGame game = new SparseGame(new Weights(), 1);
        for (List<Row> ofState : rows) {
            for (Row row : ofState) {
                List<Long> edges = new ArrayList<>();
                for (int target = Edge.REWARD; target < rows.size(); target++) {
                    Rational weight = target == Edge.REWARD ? row.reward() : row.weights()[target];
                    if (weight.signum() != 0) {
                        edges.add(Edge.of(target, game.weights().id(Real.of(weight))));
                    }
                }
                for (int i = 0; i < edges.size(); i++) {
                    game.addEdge(edges.get(i) | (i + 1 == edges.size() ? Edge.ENDS_MOVE : 0));
                }
            }
            game.endState(StateKind.INNER);
        }
        return game;
    }

    private static boolean isNear(Rational value, Rational other) {
        return value.subtract(other).abs().compareTo(Oracle.ERROR) <= 0;
    }

    private static void assertHolds(Rational value, Bounds bounds, String context) {
        assertTrue(
                Rational.exactly(bounds.lower()).compareTo(value.add(Oracle.ERROR)) <= 0
                        && Rational.exactly(bounds.upper()).compareTo(value.subtract(Oracle.ERROR)) >= 0,
                () -> context + ": " + bounds + " misses " + value.approximate());
    }

    @ParameterizedTest
    @CsvSource({"false, 0, 200", "false, 9, 200", "true, 0, 200", "true, 7, 200"})
    void randomModelsAgreeWithTheOracle(boolean hasChoice, int decades, int samples) {
        for (int seed = 0; seed < samples * Integer.getInteger("scale", 1); seed++) {
            Random random = new Random(seed * 0x9E3779B97F4A7C15L);
            BitSet counted = seed % 2 == 0 ? BitSet.valueOf(new long[] {random.nextLong()}) : null;
            Direction direction = random.nextBoolean() ? Direction.MAX : Direction.MIN;
            List<List<Row>> rows = randomRows(random, hasChoice, decades, counted);
            Rational[] expected = Oracle.optimal(rows, direction);
            Averages averages = new Averages(
                    game(rows), counted, direction, rows.size(), SolverOptions.DEFAULT, Budget.unlimited());
            Values values = averages.enclose(Tolerance.DEFAULT, Budget.unlimited());
            for (int state = 0; state < rows.size(); state++) {
                String context = "seed " + seed + ", state " + state;
                Rational value = expected[state];
                Bounds bounds = values.bounds(state);
                assertHolds(value, bounds, context);
                boolean mayCancel = counted == null && Math.abs(value.approximate()) < 1e-7;
                assertTrue(mayCancel || Tolerance.DEFAULT.isMetBy(bounds), context + ": " + bounds + " is wide");
                if (counted != null) {
                    double kind = isNear(value, Rational.ZERO) ? 0 : isNear(value, Rational.ONE) ? 1 : 0.5;
                    assertEquals(
                            Bounds.exactly(kind),
                            averages.classify(Budget.unlimited()).bounds(state),
                            context);
                    assertTrue(kind == 0.5 || bounds.width() == 0, context);
                }
            }
            if (!hasChoice) {
                Rational exact = Objects.requireNonNull(averages.exact(Budget.unlimited()))
                        .apply(0);
                assertTrue(isNear(expected[0], Objects.requireNonNull(exact)), "seed " + seed);
            }
        }
    }

    /** Independent queues that each fill at the rate 1 and empty at the rate 2. */
    private static SparseGame queues(int count, int length) {
        SparseGame game = new SparseGame(new Weights(), 1);
        int two = game.weights().id(Real.of(Rational.of(2)));
        for (int state = 0; state < Math.pow(length, count); state++) {
            for (int queue = 0, stride = 1; queue < count; queue++, stride *= length) {
                int level = state / stride % length;
                game.addEdge(Edge.of(level > 0 ? state - stride : state, two));
                game.addEdge(Edge.of(level + 1 < length ? state + stride : state, Weights.ONE)
                        | (queue + 1 == count ? Edge.ENDS_MOVE : 0));
            }
            game.endState(StateKind.INNER);
        }
        return game;
    }

    private static Averages firstQueueFull(int count, int length, Budget budget) {
        SparseGame game = queues(count, length);
        BitSet full = new BitSet();
        for (int state = length - 1; state < game.states(); state += length) {
            full.set(state);
        }
        return new Averages(game, full, Direction.MAX, 1, SolverOptions.DEFAULT, budget);
    }

    private static Rational chanceOfFull(int length) {
        return Rational.ONE.divide(Rational.of(2).pow(length).subtract(Rational.ONE));
    }

    @ParameterizedTest
    @CsvSource({"1, 200", "2, 40", "2, 70", "3, 35"})
    void smallProbabilitiesKeepTheirRelativePrecision(int count, int length) {
        Bounds bounds = firstQueueFull(count, length, Budget.unlimited())
                .enclose(Tolerance.DEFAULT, Budget.unlimited())
                .bounds(0);
        assertHolds(chanceOfFull(length), bounds, "full");
        assertTrue(Tolerance.DEFAULT.isMetBy(bounds), bounds::toString);
    }

    @Test
    void threadsDoNotChangeTheAnswer() {
        List<Bounds> answers = new ArrayList<>();
        for (int threads : new int[] {1, 3}) {
            Budget budget = new Budget(Double.POSITIVE_INFINITY, Long.MAX_VALUE, threads);
            answers.add(firstQueueFull(7, 5, budget)
                    .enclose(Tolerance.DEFAULT, budget)
                    .bounds(0));
        }
        assertEquals(answers.get(0), answers.get(1));
        assertHolds(chanceOfFull(5), answers.get(0), "full");
        assertTrue(Tolerance.DEFAULT.isMetBy(answers.get(0)));
    }

    @Test
    void aSpentBudgetLeavesSoundBounds() {
        Averages averages = firstQueueFull(2, 10, Budget.unlimited());
        assertEquals(
                new Bounds(0, 1),
                averages.enclose(Tolerance.DEFAULT, new Budget(0, Long.MAX_VALUE, 1))
                        .bounds(0));
    }
}
