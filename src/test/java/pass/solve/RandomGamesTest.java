package pass.solve;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import pass.game.SparseGame;
import pass.game.StateKind;
import pass.model.Bounds;
import pass.model.Budget;
import pass.model.Direction;
import pass.model.Payoff;
import pass.model.Rational;
import pass.model.Tolerance;
import pass.solve.Sketch.Branch;
import pass.solve.Sketch.Row;

/** Compares each method with the {@link Oracle}. {@code -Dgames=N} runs more games of each kind. */
class RandomGamesTest {
    private static final int GAMES = Integer.getInteger("games", 150);
    private static final int MOST_STRATEGY_PAIRS = 64;

    enum Kind {
        MILD,
        STIFF,
        /** Some weights underflow, so that doubles alone may leave wide bounds. */
        UNDERFLOWING,
        /** Each row can reach the goal, so that negative rewards are well defined. */
        SIGNED
    }

    @ParameterizedTest
    @EnumSource(Kind.class)
    void agreesWithTheOracle(Kind kind) {
        for (int seed = 0; seed < (kind == Kind.UNDERFLOWING ? GAMES / 25 : GAMES); seed++) {
            check(kind, seed);
        }
    }

    static void check(Kind kind, int seed) {
        Sketch sketch = sketch(kind, new SplittableRandom(seed));
        for (Payoff payoff : kind == Kind.SIGNED ? List.of(Payoff.REWARD) : List.of(Payoff.values())) {
            for (Direction player1 : Direction.values()) {
                for (Direction player2 : Direction.values()) {
                    String name = kind + " " + seed + " " + payoff + " " + player1 + " " + player2;
                    Case checked = new Case(sketch, payoff, player1, player2, name);
                    checked.checkDoubles(kind, seed % 2 == 0 ? Order.RDFS : Order.RANDOM);
                    checked.checkSolver(kind);
                }
            }
        }
    }

    private static final class Case {
        final Sketch sketch;
        final SparseGame game;
        final Objective objective;
        final String name;
        final List<@Nullable Rational> expected;

        Case(Sketch sketch, Payoff payoff, Direction player1, Direction player2, String name) {
            this.sketch = sketch;
            this.name = name;
            game = sketch.build();
            objective = new Objective(game, payoff, player1, player2, false);
            expected = Oracle.values(sketch, payoff, player1, player2);
        }

        /** One pass, without the retries and the rationals that would cover up for it. No sweeps means directly. */
        void checkDoubles(Kind kind, Order order) {
            for (int sweeps : new int[] {0, 3, 10_000}) {
                Values values = new Values(game.states(), objective.widest());
                Meter meter = new Meter(Budget.unlimited());
                new GameSolver(objective, values, new SolverOptions(order, sweeps, 0), 1e-6, meter).solve();
                for (int state = 0; state < game.states(); state++) {
                    String where = name + ", " + sweeps + " sweeps, state " + state + " " + values.bounds(state);
                    assertEncloses(expected.get(state), values.bounds(state), where);
                    if (kind == Kind.MILD || kind == Kind.STIFF) {
                        assertTrue(Tolerance.DEFAULT.isMetBy(values.bounds(state)), where);
                    }
                }
            }
        }

        void checkSolver(Kind kind) {
            Solver solver = new Solver(game, objective.payoff, objective.player1, SolverOptions.DEFAULT);
            Solution solution = solver.solve(new Tolerance(1e-300, 1e-9), Budget.unlimited());
            Values values = solution.game(objective.player2);
            IntFunction<@Nullable Rational> exact = solver.exactValues(objective.player2, Budget.unlimited());
            assertNotNull(exact, name);
            for (int state = 0; state < game.states(); state++) {
                assertEquals(expected.get(state), exact.apply(state), name);
                assertEncloses(expected.get(state), values.bounds(state), name);
            }
            assertTrue(new Tolerance(1e-300, 1e-9).isMetBy(values.bounds(0)) || isBeyondDoubles(), name);
            if (objective.payoff != Payoff.REWARD) {
                Values classes = solver.classify(Budget.unlimited()).game(objective.player2);
                for (int state = 0; state < game.states(); state++) {
                    Rational value = expected.get(state);
                    double wanted = Rational.ZERO.equals(value) ? 0 : Rational.ONE.equals(value) ? 1 : 0.5;
                    assertEquals(Bounds.exactly(wanted), classes.bounds(state), name);
                }
            }
            if (kind == Kind.MILD) {
                Strategy lower = solver.strategy(solution, Direction.MIN, null);
                Sketch chain = sketch.following(solver.strategy(solution, objective.player2, lower));
                assertEquals(expected, Oracle.values(chain, objective.payoff, Direction.MIN, objective.player2), name);
            }
        }

        private boolean isBeyondDoubles() {
            Rational value = expected.get(0);
            return value != null && value.roundUp() == Double.POSITIVE_INFINITY;
        }

        private void assertEncloses(@Nullable Rational value, Bounds bounds, String where) {
            if (value == null) {
                assertEquals(Bounds.exactly(Double.POSITIVE_INFINITY), bounds, where);
                return;
            }
            assertTrue(bounds.lower() <= value.roundDown() && value.roundUp() <= bounds.upper(), where);
            boolean isOne = objective.payoff != Payoff.REWARD && value.equals(Rational.ONE);
            if (isOne || (value.signum() == 0 && !objective.signed)) {
                assertEquals(Bounds.exactly(value.roundDown()), bounds, where);
            }
        }
    }

    static Sketch sketch(Kind kind, SplittableRandom random) {
        int inner = 1 + random.nextInt(6);
        int mostMoves = 1 + random.nextInt(3);
        int mostRows = 1 + random.nextInt(3);
        int ends = kind == Kind.SIGNED ? 1 : 1 + random.nextInt(3);
        Sketch sketch = new Sketch();
        int pairs = 1;
        for (int state = 0; state < inner; state++) {
            List<List<Row>> moves = new ArrayList<>();
            int count = 0;
            for (int move = pairs > MOST_STRATEGY_PAIRS ? 0 : random.nextInt(mostMoves); move >= 0; move--) {
                List<Row> rows = new ArrayList<>();
                for (int row = pairs > MOST_STRATEGY_PAIRS / 4 ? 0 : random.nextInt(mostRows); row >= 0; row--) {
                    rows.add(row(kind, inner, ends, random));
                    count++;
                }
                moves.add(rows);
            }
            pairs *= count;
            sketch.states.add(new Sketch.State(StateKind.INNER, moves));
        }
        return sketch.add(StateKind.GOAL)
                .add(StateKind.MISS)
                .add(kind == Kind.SIGNED || random.nextBoolean() ? StateKind.MISS : StateKind.FRONTIER);
    }

    private static Row row(Kind kind, int inner, int ends, SplittableRandom random) {
        List<Branch> branches = new ArrayList<>();
        Rational left = Rational.ONE;
        for (int more = random.nextInt(3) + (kind == Kind.SIGNED ? 1 : 0); more > 0; more--) {
            Rational probability = left.multiply(share(kind, random));
            boolean exits = random.nextBoolean() || (kind == Kind.SIGNED && more == 1);
            branches.add(Sketch.to(exits ? inner + random.nextInt(ends) : random.nextInt(inner), probability));
            left = left.subtract(probability);
        }
        branches.add(Sketch.to(random.nextInt(random.nextInt(4) == 0 ? inner + ends : inner), left));
        int reward = kind == Kind.SIGNED ? random.nextInt(-3, 4) : Math.max(0, random.nextInt(-3, 4));
        return switch (random.nextInt(30)) {
            case 0 -> new Row(Rational.of(reward), Double.POSITIVE_INFINITY, branches);
            case 1, 2 -> new Row(Rational.of(reward), reward + 1.5, branches);
            case 3, 4 -> new Row(Rational.of(reward).multiply(share(kind, random)), Double.NaN, branches);
            default -> new Row(Rational.of(reward), Double.NaN, branches);
        };
    }

    private static Rational share(Kind kind, SplittableRandom random) {
        int[] exponents = kind == Kind.UNDERFLOWING ? new int[] {160, 308, 400} : new int[] {3, 8, 9, 9, 17, 30};
        Rational plain = Rational.of(1 + random.nextInt(2), 3 + random.nextInt(2));
        if (kind == Kind.MILD || kind == Kind.SIGNED || random.nextInt(3) == 0) {
            return plain;
        }
        return plain.multiply(Sketch.tenToMinus(exponents[random.nextInt(exponents.length)]));
    }
}
