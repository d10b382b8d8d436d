package pass.counter;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import pass.abstraction.Abstraction;
import pass.explore.StateSpace;
import pass.game.Edge;
import pass.game.Rows;
import pass.game.SparseGame;
import pass.model.Expr;
import pass.model.Exprs;
import pass.model.Interval;
import pass.model.Linear;
import pass.model.Step;

/** An abstraction's game, read branch by branch, and what each branch does to a term. */
final class Transitions {
    /** A branch of a move, with its target in each of the move's rows. */
    record Branch(int source, int weight, Step step, List<Integer> targets) {}

    /** {@code rewards} are weights. */
    record Move(List<Integer> rewards, List<Branch> branches) {
        int rows() {
            return branches.get(0).targets().size();
        }
    }

    private record Effect(Step step, Expr term) {}

    /** Levels stay below this, so that adding steps to them cannot overflow. */
    static final long MAX_LEVEL = 1L << 61;

    private static final long MAX_SHIFT = 1L << 40;

    final Abstraction abstraction;
    final StateSpace space;
    final SparseGame game;
    private final Map<Integer, List<Move>> moves = new HashMap<>();
    private final Map<Effect, Expr> changes = new HashMap<>();

    Transitions(Abstraction abstraction, StateSpace space) {
        this.abstraction = abstraction;
        this.space = space;
        game = space.game();
    }

    List<Move> moves(int state) {
        return moves.computeIfAbsent(state, this::read);
    }

    /** What a branch adds to a term, in terms of its source. */
    Expr change(Branch branch, Expr term) {
        return changes.computeIfAbsent(
                new Effect(branch.step(), term),
                effect -> Linear.of(Exprs.subtract(abstraction.problem().after(effect.step(), term), term))
                        .toExpr());
    }

    /** What a branch adds to a term, if that is the same from all of its source and it leaves nothing else open. */
    @Nullable
    Long shift(Branch branch, Expr term) {
        long[] first = erased(branch.targets().get(0), term);
        if (!branch.targets().stream().allMatch(target -> Arrays.equals(first, erased(target, term)))) {
            return null;
        }
        Expr change = change(branch, term);
        Interval amount = change instanceof Expr.Literal literal
                ? Interval.of(literal.value())
                : range(branch.source(), change, Exprs.TRUE);
        return amount.isPoint() && amount.isWithin(-MAX_SHIFT, MAX_SHIFT) ? amount.low() : null;
    }

    Interval range(int state, Expr expr, Expr assumption) {
        return abstraction.inspector().range(space.state(state), expr, assumption);
    }

    Interval cell(int state, Expr term) {
        return abstraction.inspector().cell(space.state(state), term);
    }

    /** The state that differs from this one at most in that a term has this value; -1 if the game has none. */
    int with(int state, Expr term, long value) {
        return space.indexOf(abstraction.inspector().with(space.state(state), term, value));
    }

    private long[] erased(int state, Expr term) {
        return abstraction.inspector().with(space.state(state), term, 0);
    }

    private List<Move> read(int state) {
        IntFunction<Step> steps = abstraction.steps(space.state(state));
        List<Move> read = new ArrayList<>();
        for (List<Long> rows : Rows.byMove(game, state)) {
            Move move = new Move(new ArrayList<>(), new ArrayList<>());
            for (long at = rows.get(0); at < Rows.end(game, rows.get(0)); at++) {
                long edge = game.edge(at);
                long offset = at - rows.get(0);
                if (Edge.target(edge) == Edge.REWARD) {
                    move.rewards().add(Edge.weight(edge));
                } else {
                    List<Integer> targets = rows.stream()
                            .map(row -> Edge.target(game.edge(row + offset)))
                            .toList();
                    move.branches()
                            .add(new Branch(
                                    state,
                                    Edge.weight(edge),
                                    steps.apply((int) (at - game.firstEdge(state))),
                                    targets));
                }
            }
            read.add(move);
        }
        return read;
    }
}
