package pass.solve;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import pass.game.Components;
import pass.game.Edge;
import pass.game.SparseGame;
import pass.model.GaveUpException;
import pass.model.Payoff;
import pass.model.Rational;
import pass.model.Real;

/** Solves a game in rationals, starting from the strategies that its enclosures suggest. */
final class ExactSolver {
    private static final long MOST_EDGES = 5_000_000;
    private static final long MOST_EFFORT = 100_000_000;

    private final Objective objective;
    private final Values values;
    private final Meter meter;
    private final WholeGame whole;

    private ExactSolver(Objective objective, Values values, BitSet open, Meter meter) {
        this.objective = objective;
        this.values = values;
        this.meter = meter;
        whole = new WholeGame(objective, values, open::get, meter);
    }

    /** As {@link Solver#exactValues}. The extreme values among {@code values} must be points. */
    static @Nullable IntFunction<@Nullable Rational> solve(
            Objective objective, Values values, IntPredicate isWanted, Meter meter) {
        try {
            return new ExactSolver(objective, values, open(objective.game, values, isWanted), meter).solve();
        } catch (GaveUpException | Failure | OutOfMemoryError outOfReach) {
            return null;
        }
    }

    /** The states whose values are not yet points, and on which those of the wanted ones depend. */
    private static BitSet open(SparseGame game, Values values, IntPredicate isWanted) {
        BitSet open = new BitSet();
        IntArrayList waiting = new IntArrayList();
        IntConsumer visit = state -> {
            if (state != Edge.REWARD && !open.get(state) && values.lower(state) < values.upper(state)) {
                open.set(state);
                waiting.add(state);
            }
        };
        IntStream.range(0, game.states()).filter(isWanted).forEach(visit);
        for (long edges = 0; !waiting.isEmpty(); ) {
            int state = waiting.popInt();
            edges += game.endEdge(state) - game.firstEdge(state);
            if (edges > MOST_EDGES) {
                throw new GaveUpException("the game is too large for rationals");
            }
            for (long at = game.firstEdge(state); at < game.endEdge(state); at++) {
                visit.accept(Edge.target(game.edge(at)));
            }
        }
        return open;
    }

    private IntFunction<@Nullable Rational> solve() throws Failure {
        int[] nodeOf = whole.nodeOf;
        for (int state = 0; state < nodeOf.length; state++) {
            if (values.upper(state) == Double.NEGATIVE_INFINITY) {
                throw new GaveUpException("a value is unbounded below");
            }
        }
        boolean leaver = objective.leaverMaximises();
        boolean[] infinite = new Extremes(whole.graph, objective).infinite;
        int[] identity = Quotient.identity(whole.arena.nodes);
        // Only the nodes of moves can be dropped, and they come last: states keep their numbers.
        Quotient finite = new Quotient(whole.arena, identity, identity, infinite, leaver, meter);
        PreciseArena<Rational> precise = new PreciseArena<>(finite.arena, new Arithmetic.Rationals());
        List<Rational> earnings = new ArrayList<>();
        for (int row = 0; row < whole.arena.rows; row++) {
            if (!infinite[row]) {
                earnings.add(precise.scaled(earnings.size(), read(row, precise)));
            }
        }
        int[] hint = finite.arena.bestRows(!leaver, finite.contract(whole.bounds(values, !leaver)));
        List<Rational> exact = new StrategyIteration<>(precise, hint, leaver, MOST_EFFORT, meter).optimise(earnings, 0);
        return state -> {
            if (nodeOf[state] != Components.DONE) {
                return exact.get(nodeOf[state]);
            } else if (values.lower(state) < values.upper(state)) {
                throw new IllegalStateException("state " + state + " was not among the wanted ones");
            }
            return Double.isFinite(values.lower(state)) ? Rational.exactly(values.lower(state)) : null;
        };
    }

    /** Adds the row with its exact weights, and returns what it earns. */
    private Rational read(int row, PreciseArena<Rational> precise) {
        if (whole.origins[row] == ArenaReader.LINK) {
            precise.weights.add(Rational.ONE);
            precise.endRow(Rational.ZERO, meter);
            return Rational.ZERO;
        }
        int state = whole.stateOf(row);
        Rational earned = Rational.ZERO;
        Rational exit = Rational.ZERO;
        boolean moves = false;
        long at = whole.origins[row];
        long edge;
        do {
            edge = objective.game.edge(at++);
            int target = Edge.target(edge);
            if (target == Edge.REWARD) {
                earned = objective.payoff == Payoff.REWARD ? earned.add(weight(edge)) : earned;
            } else if (target != state) {
                moves = true;
                if (whole.nodeOf[target] != Components.DONE) {
                    precise.weights.add(weight(edge));
                } else {
                    exit = exit.add(weight(edge));
                    earned = earned.add(weight(edge).multiply(Rational.exactly(values.lower(target))));
                }
            }
        } while (!Edge.endsRow(edge));
        precise.endRow(moves ? exit : Rational.ONE, meter);
        return moves ? earned : Rational.exactly(objective.forever);
    }

    private Rational weight(long edge) {
        Real value = objective.game.weights().value(Edge.weight(edge));
        if (value == null) {
            return Rational.exactly(objective.lowers[Edge.weight(edge)]);
        } else if (!value.isExact()) {
            throw new GaveUpException("a weight is not known exactly");
        }
        return value.lower();
    }
}
