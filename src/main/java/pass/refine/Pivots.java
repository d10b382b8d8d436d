package pass.refine;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import pass.game.Edge;
import pass.game.Rows;
import pass.game.SparseGame;
import pass.model.Bounds;
import pass.solve.Strategy;

/** Finds the pivots of a round, searching from the initial states that decide the answer. */
final class Pivots {
    private static final int MAX_PIVOTS = 400;
    /** What a choice that changes no value at once, as in an end component, counts for beside the state's gap. */
    private static final double STALLING = 1e-3;

    private final Round round;
    private final Scope scope;
    private final SparseGame game;
    private final double[] leastWeights;
    private final PriorityQueue<Pivot> best = new PriorityQueue<>(Comparator.comparingDouble(Pivot::importance));

    private Pivots(Round round, Scope scope) {
        this.round = round;
        this.scope = scope;
        game = round.game();
        leastWeights = game.weights().lowers();
    }

    /** The most important ones, in that order. */
    static List<Pivot> of(Round round, Scope scope) {
        Pivots pivots = new Pivots(round, scope);
        new LikeliestPaths(round, round.decidingStates(), state -> scope.rows(round, state), 1)
                .forEachRemaining(pivots::visit);
        List<Pivot> found = new ArrayList<>(pivots.best);
        found.sort(Comparator.comparingDouble(Pivot::importance).reversed());
        return found;
    }

    private void visit(Path path) {
        int state = path.state();
        if (scope == Scope.EVERYTHING) {
            Rows.byMove(game, state).forEach(rows -> examine(path, rows.get(0), rows.get(rows.size() - 1)));
        } else if (round.hasGap(state) && game.firstEdge(state) < game.endEdge(state)) {
            Strategy lower = round.lowerStrategy();
            Strategy upper = round.upperStrategy();
            Strategy optimal = round.optimalStrategy(state);
            Strategy other = optimal == lower ? upper : lower;
            examine(path, optimal.row(state), other.row(state));
            if (scope == Scope.BOTH_STRATEGIES
                    && !Rows.ofMove(game, state, lower.row(state)).contains(upper.row(state))) {
                examine(path, other.row(state), other.row(state));
            }
        }
    }

    /**
     * Looks for the row of the same move that differs most in value from the one taken, and least in predicates: those
     * are the ones that matter. If all are worth the same, the rival row is the one to tell apart.
     */
    private void examine(Path path, long row, long rival) {
        List<Long> rows = Rows.ofMove(game, path.state(), row);
        long chosen = rival;
        double bestScore = 0;
        double worth = 0;
        for (long other : rows) {
            double difference = other == row ? 0 : difference(row, other);
            double score = difference == 0 ? 0 : difference / (1 + Math.pow(distance(row, other), 2));
            if (score > bestScore) {
                bestScore = score;
                chosen = other;
            }
            worth = Math.max(worth, difference);
        }
        if (chosen != row && rows.contains(chosen)) {
            Bounds bounds = round.solution().bounds(path.state());
            double gap = Pivot.excess(bounds.upper(), bounds.lower());
            offer(path, row, chosen, Math.min(gap, worth) + STALLING * gap);
        }
        for (long edge = row; round.target(edge) == Edge.REWARD; edge++) {
            int reward = Edge.weight(game.edge(edge));
            if (game.weights().value(reward) == null) {
                offer(path, row, row, Pivot.excess(round.weight(edge), leastWeights[reward]));
            }
        }
    }

    private double difference(long row, long other) {
        double sum = 0;
        for (long edge = row, end = Rows.end(game, row); edge < end; edge++) {
            sum += Pivot.difference(round, edge, edge - row + other);
        }
        return sum;
    }

    private int distance(long row, long other) {
        int sum = 0;
        for (long edge = row, end = Rows.end(game, row); edge < end; edge++) {
            int a = round.target(edge);
            int b = round.target(edge - row + other);
            sum += a == b
                    ? 0
                    : round.abstraction()
                            .distance(round.space().state(a), round.space().state(b));
        }
        return sum;
    }

    private void offer(Path path, long row, long other, double worth) {
        best.add(new Pivot(path, row, other, Math.log(Math.max(worth, Double.MIN_NORMAL)) - path.cost()));
        if (best.size() > MAX_PIVOTS) {
            best.remove();
        }
    }
}
