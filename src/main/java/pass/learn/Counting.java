package pass.learn;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import pass.model.Budget;
import pass.trace.Follower;
import pass.trace.TraceFile;
import pass.trace.Visit;

/** Takes the variables for the whole state, and counts. Its memory grows with the chain, not with the file. */
final class Counting {
    private final Alphabet alphabet;
    private final boolean isContinuous;
    private final Map<Integer, State> states = new LinkedHashMap<>();
    /** The exits of each state, apart for each way into it. */
    private final Map<State, Map<Long, Exits>> byEntrance = new HashMap<>();

    Counting(TraceFile traces, Alphabet alphabet, Budget budget) {
        this.alphabet = alphabet;
        isContinuous = traces.isContinuous();
        traces.replay(Counter::new, budget);
    }

    List<State> states() {
        return List.copyOf(states.values());
    }

    /** Whether the way out of some state depends on the way in, which shows that the variables are not all of it. */
    boolean findsHiddenState(double risk) {
        long tests = byEntrance.values().stream().mapToLong(Map::size).sum();
        return byEntrance.entrySet().stream()
                .anyMatch(state -> state.getValue().values().stream()
                        .anyMatch(part ->
                                part.differsFrom(rest(state.getKey().exits, part), isContinuous, risk / tests)));
    }

    private static Exits rest(Exits all, Exits part) {
        Exits rest = new Exits();
        for (int symbol : all.counts.keySet()) {
            rest.counts.put(symbol, all.counts.get(symbol) - part.counts.get(symbol));
        }
        rest.total = all.total - part.total;
        rest.time = Math.max(0, all.time - part.time);
        return rest;
    }

    private final class Counter implements Follower {
        private @Nullable State state;
        private long entrance = -1;
        private double time;

        @Override
        public void start(Visit first) {
            state = stateAfter(alphabet.add(first));
            state.starts++;
        }

        @Override
        public void move(Visit next) {
            State source = Objects.requireNonNull(state);
            int symbol = alphabet.add(next);
            source.exits.add(symbol, next.time() - time);
            byEntrance
                    .computeIfAbsent(source, unused -> new HashMap<>())
                    .computeIfAbsent(entrance, unused -> new Exits())
                    .add(symbol, next.time() - time);
            state = source.successors.computeIfAbsent(symbol, this::stateAfter);
            entrance = (long) source.view << Integer.SIZE | symbol;
            time = next.time();
        }

        private State stateAfter(int symbol) {
            return states.computeIfAbsent(alphabet.symbol(symbol).view(), State::new);
        }
    }
}
