package pass.solve;

import java.util.ArrayList;
import java.util.List;
import pass.game.Edge;
import pass.game.SparseGame;
import pass.game.StateKind;
import pass.game.Weights;
import pass.model.Bounds;
import pass.model.Rational;
import pass.model.Real;

/** A game written out in lists and rationals, for tests to build and for the {@link Oracle} to read. */
final class Sketch {
    record Branch(int target, Rational probability) {}

    /** Earns {@code reward}, or a range from there to {@code rangeEnd} unless that is NaN. */
    record Row(Rational reward, double rangeEnd, List<Branch> branches) {}

    record State(StateKind kind, List<List<Row>> moves) {}

    final List<State> states = new ArrayList<>();

    static Branch to(int target, Rational probability) {
        return new Branch(target, probability);
    }

    static Row row(long reward, Branch... branches) {
        return new Row(Rational.of(reward), Double.NaN, List.of(branches));
    }

    /** Goes to the first target with the probability, and else to the second. */
    static Row coin(long reward, Rational probability, int first, int second) {
        return row(reward, to(first, probability), to(second, Rational.ONE.subtract(probability)));
    }

    static Row step(long reward, int target) {
        return row(reward, to(target, Rational.ONE));
    }

    static Rational tenToMinus(int exponent) {
        return Rational.of(1, 10).pow(exponent);
    }

    Sketch add(StateKind kind) {
        states.add(new State(kind, List.of()));
        return this;
    }

    /** A state in which player 1 picks one of the rows. */
    Sketch moves(Row... rows) {
        states.add(
                new State(StateKind.INNER, List.of(rows).stream().map(List::of).toList()));
        return this;
    }

    /** A state in which player 2 picks one of the rows. */
    Sketch rows(Row... rows) {
        states.add(new State(StateKind.INNER, List.of(List.of(rows))));
        return this;
    }

    SparseGame build() {
        SparseGame game = new SparseGame(new Weights(), 1);
        for (State state : states) {
            for (List<Row> move : state.moves()) {
                for (int at = 0; at < move.size(); at++) {
                    add(game, move.get(at), at == move.size() - 1 ? Edge.ENDS_MOVE : Edge.ENDS_ROW);
                }
            }
            game.endState(state.kind());
        }
        return game;
    }

    private static void add(SparseGame game, Row row, long ending) {
        Weights weights = game.weights();
        if (!Double.isNaN(row.rangeEnd())) {
            Bounds range = new Bounds(row.reward().roundDown(), row.rangeEnd());
            game.addEdge(Edge.of(Edge.REWARD, weights.idOfRange(range)));
        } else if (row.reward().signum() != 0) {
            game.addEdge(Edge.of(Edge.REWARD, weights.id(Real.of(row.reward()))));
        }
        for (int at = 0; at < row.branches().size(); at++) {
            Branch branch = row.branches().get(at);
            long edge = Edge.of(branch.target(), weights.id(Real.of(branch.probability())));
            game.addEdge(at == row.branches().size() - 1 ? edge | ending : edge);
        }
    }

    /** The chain that is left when both players follow the strategy. */
    Sketch following(Strategy strategy) {
        Sketch chain = new Sketch();
        long edge = 0;
        for (State state : states) {
            long chosen = strategy.row(chain.states.size());
            if (chosen < 0) {
                chain.add(state.kind());
            }
            for (List<Row> move : state.moves()) {
                for (Row row : move) {
                    if (edge == chosen) {
                        chain.moves(row);
                    }
                    boolean rewarded = row.reward().signum() != 0 || !Double.isNaN(row.rangeEnd());
                    edge += row.branches().size() + (rewarded ? 1 : 0);
                }
            }
        }
        return chain;
    }
}
