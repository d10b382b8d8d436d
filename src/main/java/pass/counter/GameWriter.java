package pass.counter;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import pass.game.Edge;
import pass.game.SparseGame;
import pass.game.StateKind;
import pass.game.Weights;
import pass.model.Bounds;
import pass.model.Rational;
import pass.model.Real;

/** Builds a game whose states are places, numbered as they are first mentioned. */
final class GameWriter {
    private final Weights weights;
    private final SparseGame game;
    private final List<Place> places = new ArrayList<>();
    private final Map<Place, Integer> numbers = new HashMap<>();
    private final List<Long> edges = new ArrayList<>();

    /** The initial places must be distinct. */
    GameWriter(Weights weights, List<Place> initial) {
        this.weights = weights;
        game = new SparseGame(weights, initial.size());
        initial.forEach(this::number);
    }

    SparseGame game() {
        return game;
    }

    /** The number of places mentioned so far. */
    int size() {
        return places.size();
    }

    boolean hasNext() {
        return game.states() < places.size();
    }

    /** The place whose edges are to be written. */
    Place next() {
        return places.get(game.states());
    }

    int number(Place place) {
        return numbers.computeIfAbsent(place, added -> {
            places.add(added);
            return places.size() - 1;
        });
    }

    void reward(int weight) {
        edges.add(Edge.of(Edge.REWARD, weight));
    }

    void reward(Real amount) {
        if (!amount.equals(Real.ZERO)) {
            reward(weights.id(amount));
        }
    }

    void reward(Bounds range) {
        if (range.lower() != 0 || range.upper() != 0) {
            reward(weights.idOfRange(range));
        }
    }

    void edge(Place target, int weight) {
        edges.add(Edge.of(number(target), weight));
    }

    void edge(Place target, Real probability) {
        edge(target, weights.id(probability));
    }

    /** To one place with a probability, and else to another. */
    void split(double probability, Place then, Place otherwise) {
        Rational share = Rational.exactly(probability);
        if (probability > 0) {
            edge(then, Real.of(share));
        }
        if (probability < 1) {
            edge(otherwise, Real.of(Rational.ONE.subtract(share)));
        }
    }

    void endRow() {
        mark(Edge.ENDS_ROW);
    }

    void endMove() {
        mark(Edge.ENDS_MOVE);
    }

    void endState(StateKind kind) {
        edges.forEach(game::addEdge);
        edges.clear();
        game.endState(kind);
    }

    private void mark(long flags) {
        edges.set(edges.size() - 1, edges.get(edges.size() - 1) | flags);
    }
}
