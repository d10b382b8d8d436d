package pass.logic;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import pass.game.Edge;
import pass.game.Rows;
import pass.game.SparseGame;
import pass.game.StateKind;
import pass.model.Budget;
import pass.model.GaveUpException;
import pass.model.Rational;
import pass.model.Real;

/**
 * A game whose states also hold the reward collected so far. Where a run is paid out, it reaches the goal with the
 * payout's share of {@link #scale}; if that is known only within bounds, player 2 picks one.
 */
final class Stakes {
    private static final int BYTES_PER_STATE = 1024;
    private static final int POLL_MASK = (1 << 10) - 1;

    private final SparseGame base;
    private final SparseGame game;
    private final List<Pair> pairs = new ArrayList<>();
    private final Map<Pair, Integer> numbers = new HashMap<>();
    private final Rational scale;
    private final int won;
    private final int lost;

    /** Where the game ends. */
    interface Rules {
        /** Null where the run goes on. */
        @Nullable
        Real payout(int state, Rational stake);

        /** No row that can lead to such a state is kept. */
        boolean isAvoided(int state);
    }

    private record Pair(int state, Rational stake) {}

    /** The first {@code wanted} states are initial, with nothing at stake. No payout may exceed {@code most}. */
    Stakes(SparseGame base, int wanted, Rules rules, double most, Budget budget) {
        this.base = base;
        game = base.blank(wanted);
        scale = Rational.of(2).pow(Math.max(0, Math.getExponent(most) + 2));
        for (int state = 0; state < wanted; state++) {
            number(state, Rational.ZERO);
        }
        won = number(base.states(), Rational.ONE);
        lost = number(base.states(), Rational.ZERO);
        for (int at = 0; at < pairs.size(); at++) {
            if ((at & POLL_MASK) == POLL_MASK) {
                budget.check();
                if ((long) pairs.size() * BYTES_PER_STATE > budget.memoryBytes()) {
                    throw new GaveUpException("the memory limit was reached");
                }
            }
            Pair pair = pairs.get(at);
            if (at == won || at == lost || rules.isAvoided(pair.state)) {
                game.endState(at == won ? StateKind.GOAL : StateKind.MISS);
            } else {
                addMoves(pair, rules);
                game.endState(StateKind.INNER, base.owner(pair.state));
            }
        }
    }

    SparseGame game() {
        return game;
    }

    /** What the probability 1 is worth. */
    Rational scale() {
        return scale;
    }

    private void addMoves(Pair pair, Rules rules) {
        Real payout = rules.payout(pair.state, pair.stake);
        if (payout != null) {
            if (!payout.isExact()) {
                addLottery(payout.lower().divide(scale), Edge.ENDS_ROW);
            }
            addLottery(payout.upper().divide(scale), Edge.ENDS_MOVE);
            return;
        }
        for (long row = base.firstEdge(pair.state); row < base.endEdge(pair.state); row = Rows.end(base, row)) {
            if (!Rows.leadsTo(base, row, rules::isAvoided)) {
                addRow(row, pair.stake.add(Rows.exactReward(base, row)));
            }
        }
    }

    private void addRow(long row, Rational stake) {
        for (long at = row, end = Rows.end(base, row); at < end; at++) {
            long edge = base.edge(at);
            if (Edge.target(edge) != Edge.REWARD) {
                game.addEdge(Edge.of(number(Edge.target(edge), stake), Edge.weight(edge)) | (edge & Edge.ENDS_MOVE));
            }
        }
    }

    /** The chance is below 1. */
    private void addLottery(Rational chance, long end) {
        if (chance.signum() > 0) {
            game.addEdge(Edge.of(won, game.weights().id(Real.of(chance))));
        }
        game.addEdge(Edge.of(lost, game.weights().id(Real.of(Rational.ONE.subtract(chance)))) | end);
    }

    private int number(int state, Rational stake) {
        return numbers.computeIfAbsent(new Pair(state, stake), pair -> {
            pairs.add(pair);
            return pairs.size() - 1;
        });
    }
}
