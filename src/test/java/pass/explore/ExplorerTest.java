package pass.explore;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import pass.explore.StateSpace.Stop;
import pass.game.Edge;
import pass.game.SparseGame;
import pass.game.StateKind;
import pass.game.Weights;
import pass.model.Budget;
import pass.model.GaveUpException;
import pass.model.Type;
import pass.model.Variable;

/** Explores graphs on numbers, given by expanders that need no program. */
class ExplorerTest {
    private static final int STATES = 300_000;
    private static final StateLayout NARROW = new StateLayout(List.of(Variable.bounded("x", 0, STATES)));
    private static final StateLayout WIDE =
            new StateLayout(List.of(new Variable("x", Type.INT, null), new Variable("y", Type.INT, null)));

    /** A graph with wide and narrow levels, floods of edges, rewards, goals, faults and deadlocks. */
    private static StateKind scatter(long[] state, Successors out) {
        long x = state[0];
        if (x % 1000 == 999) {
            return x % 3 == 0 ? StateKind.FAULT : StateKind.GOAL;
        } else if (x % 100 == 7) {
            out.markDeadlock();
        }
        out.addReward(Weights.ONE);
        long[] target = state.clone();
        for (long i = x % 50_000 == 11 ? 70_000 : x % 3; i >= 0; i--) {
            target[0] = (x * (i + 1) + i + 1) % STATES;
            out.add(target, Weights.ONE);
        }
        out.endMove();
        return StateKind.INNER;
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 5})
    void numbersStatesAsAPlainBreadthFirstSearchDoes(int threads) {
        for (StateLayout layout : List.of(NARROW, WIDE)) {
            StateSpace space = complete(explorer(layout, ExplorerTest::scatter, threads));
            SparseGame game = space.game();
            List<Long> queue = new ArrayList<>(List.of(0L));
            Map<Long, Integer> numbers = new HashMap<>(Map.of(0L, 0));
            Successors out = new Successors(1);
            long deadlocks = 0;
            for (int state = 0; state < queue.size(); state++) {
                out.clear();
                assertEquals(scatter(new long[] {queue.get(state)}, out), game.kind(state));
                assertEquals(out.size(), game.endEdge(state) - game.firstEdge(state));
                assertEquals(state, space.indexOf(space.state(state)));
                deadlocks += out.isDeadlock() ? 1 : 0;
                for (int edge = 0; edge < out.size(); edge++) {
                    long target = out.target(edge, 0);
                    if (!out.isReward(edge) && numbers.putIfAbsent(target, queue.size()) == null) {
                        queue.add(target);
                    }
                    int expected = out.isReward(edge) ? Edge.REWARD : numbers.get(target);
                    assertEquals(expected, Edge.target(game.edge(game.firstEdge(state) + edge)));
                }
            }
            assertTrue(space.isComplete() && queue.size() > STATES / 2);
            assertEquals(queue.size(), game.states());
            assertEquals(deadlocks, space.deadlocks());
            assertFalse(game.has(StateKind.FRONTIER) || game.hasRowChoice());
        }
    }

    @Test
    void resumesWhereItStoppedAndLeavesEarlierResultsAlone() {
        Explorer one = explorer(WIDE, ExplorerTest::scatter, 1);
        Explorer several = explorer(WIDE, ExplorerTest::scatter, 3);
        List<SparseGame> early = new ArrayList<>();
        for (long limit : new long[] {0, 5, 1000, 200_000}) {
            StateSpace space = several.explore(limit, false, Budget.unlimited(), states -> {});
            assertEquals(Stop.STATE_LIMIT, space.stop());
            assertEquals(StateKind.FRONTIER, space.game().kind(space.game().states() - 1));
            assertSameGame(
                    one.explore(limit, false, Budget.unlimited(), states -> {}).game(), space.game());
            early.add(space.game());
        }
        assertSameGame(
                complete(explorer(WIDE, ExplorerTest::scatter, 1)).game(),
                complete(several).game());
        assertSameGame(
                explorer(WIDE, ExplorerTest::scatter, 1)
                        .explore(1000, false, Budget.unlimited(), states -> {})
                        .game(),
                early.get(2));
    }

    @Test
    void stopsRightAfterTheFirstFault() {
        StateSpace space = explorer(NARROW, ExplorerTest::scatter, 2)
                .explore(Long.MAX_VALUE, true, Budget.unlimited(), states -> {});
        assertEquals(Stop.FAULT, space.stop());
        assertEquals(complete(explorer(NARROW, ExplorerTest::scatter, 1)).firstFault(), space.firstFault());
        assertEquals(StateKind.FAULT, space.game().kind(space.firstFault()));
        assertEquals(StateKind.FRONTIER, space.game().kind(space.firstFault() + 1));
    }

    @Test
    void findsAShortestPath() {
        Expander doubleOrIncrement = (state, out) -> {
            out.add(new long[] {Math.min(STATES, state[0] + 1)}, Weights.ONE);
            out.add(new long[] {Math.min(STATES, 2 * state[0])}, Weights.ONE);
            out.endMove();
            return StateKind.INNER;
        };
        StateSpace space = complete(explorer(NARROW, doubleOrIncrement, 2));
        long[] values = Arrays.stream(space.pathTo(space.indexOf(new long[] {21})))
                .mapToLong(state -> space.state(state)[0])
                .toArray();
        assertArrayEquals(new long[] {0, 1, 2, 4, 5, 10, 20, 21}, values);
        assertArrayEquals(new int[] {0}, space.pathTo(0));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void keepsWhatWasBuiltWhenAnExpanderGivesUp(int threads) {
        StateSpace space = complete(explorer(WIDE, countingUpTo(400_000, new GaveUpException("too hard")), threads));
        assertEquals(Stop.GAVE_UP, space.stop());
        assertEquals("too hard", space.reason());
        assertEquals(400_001, space.game().states());
        assertEquals(StateKind.INNER, space.game().kind(399_999));
        assertEquals(StateKind.FRONTIER, space.game().kind(400_000));
    }

    @Test
    void passesOnABugInAnExpander() {
        RuntimeException bug = new IllegalStateException();
        assertSame(bug, assertThrows(RuntimeException.class, () -> complete(explorer(WIDE, countingUpTo(9, bug), 2))));
    }

    @Test
    void endsAnInfiniteSearchWhenTheBudgetIsSpent() {
        Expander endless = countingUpTo(-1, new IllegalStateException());
        StateSpace small =
                explorer(WIDE, endless, 2).explore(Long.MAX_VALUE, true, new Budget(1e6, 20 << 20, 2), states -> {});
        assertEquals(Stop.MEMORY, small.stop());
        assertTrue(small.game().states() > 50_000 && small.game().states() < 400_000);

        Budget budget = Budget.unlimited().share(1);
        StateSpace cut = explorer(WIDE, endless, 2).explore(Long.MAX_VALUE, true, budget, states -> budget.interrupt());
        assertEquals("interrupted", cut.reason());
        assertTrue(cut.game().has(StateKind.FRONTIER));
    }

    @Test
    void runsOnTheCallingThreadAloneIfAskedTo() {
        Thread caller = Thread.currentThread();
        Expander checked = (state, out) -> {
            assertSame(caller, Thread.currentThread());
            return scatter(state, out);
        };
        assertTrue(complete(explorer(NARROW, checked, 1)).isComplete());
    }

    private static Expander countingUpTo(long last, RuntimeException failure) {
        return (state, out) -> {
            out.add(new long[] {state[0] + 1, 0}, Weights.ONE);
            if (state[0] == last) {
                throw failure;
            }
            out.endMove();
            return StateKind.INNER;
        };
    }

    private static Explorer explorer(StateLayout layout, Expander expander, int threads) {
        return new Explorer(layout, new Weights(), () -> expander, List.of(new long[layout.words()]), threads);
    }

    private static StateSpace complete(Explorer explorer) {
        return explorer.explore(Long.MAX_VALUE, false, Budget.unlimited(), states -> {});
    }

    private static void assertSameGame(SparseGame expected, SparseGame actual) {
        assertEquals(expected.states(), actual.states());
        for (int state = 0; state < expected.states(); state++) {
            assertEquals(expected.kind(state), actual.kind(state));
            assertEquals(expected.endEdge(state), actual.endEdge(state));
        }
        for (long edge = 0; edge < expected.edges(); edge++) {
            assertEquals(expected.edge(edge), actual.edge(edge));
        }
    }
}
