package pass.learn;

import java.util.HashMap;
import java.util.Map;

/** A state of the learned chain. */
final class State {
    /** The number of its variables' values. */
    final int view;

    final Exits exits = new Exits();
    /** By symbol. */
    final Map<Integer, State> successors = new HashMap<>();
    /** The number of runs that start here. */
    long starts;

    State(int view) {
        this.view = view;
    }
}
