package pass.learn;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;
import pass.model.Budget;

/**
 * Merges the nodes of the prefix tree that tests cannot tell apart. Every run follows the chain found so far, and waits
 * at the first edge that has no target. The edge with the most runs gets one next: a state whose future looks like
 * theirs, or else a new one. So each step of a run is counted once, and each decision rests on all the runs at hand.
 */
final class Merging {
    /** So many runs that all end after an edge, before any limit on steps, show that it leads to an end. */
    private static final int RUNS_FOR_AN_END = 5;

    private record Edge(State source, int symbol) {}

    /** So many runs waited at an edge. It is out of date once more have come. */
    private record Claim(Edge edge, int runs) {}

    /** A state, and what the runs did for which it was made. */
    private record Known(State state, PrefixTree future) {}

    private final Sample sample;
    private final Alphabet alphabet;
    /** Not part of the chain: its edges lead to the initial states. */
    private final State origin = new State(-1);

    private final List<State> states = new ArrayList<>();
    private final Map<Integer, List<Known>> byView = new HashMap<>();
    private final Map<Edge, IntList> waiting = new HashMap<>();
    private final Map<Edge, Integer> earlyEnds = new HashMap<>();
    private final Queue<Claim> claims =
            new PriorityQueue<>(Comparator.comparingInt(Claim::runs).reversed());

    private Merging(Sample sample, Alphabet alphabet) {
        this.sample = sample;
        this.alphabet = alphabet;
    }

    /** {@code risk} is that of splitting some state that is one. The k-th decision takes a share 1/(k(k+1)) of it. */
    static List<State> states(Sample sample, Alphabet alphabet, double risk, Budget budget) {
        Merging merging = new Merging(sample, alphabet);
        IntList beforeStarts = new IntArrayList(
                sample.starts.intStream().map(start -> start - 1).toArray());
        sample.starts.forEach(start -> merging.origin.exits.add(sample.symbol(start), 0));
        merging.advance(merging.origin, beforeStarts);
        for (double decision = 1; merging.decideNext(risk / decision / (decision + 1)); decision++) {
            budget.check();
        }
        return merging.finish();
    }

    private boolean decideNext(double risk) {
        for (Claim claim = claims.poll(); claim != null; claim = claims.poll()) {
            IntList positions = waiting.remove(claim.edge);
            if (positions != null) {
                State target = target(alphabet.symbol(claim.edge.symbol).view(), positions, risk);
                claim.edge.source.successors.put(claim.edge.symbol, target);
                advance(target, positions);
                return true;
            }
        }
        return false;
    }

    private State target(int view, IntList positions, double risk) {
        PrefixTree future = new PrefixTree(sample, positions);
        List<Known> alike = byView.computeIfAbsent(view, unused -> new ArrayList<>());
        return alike.stream()
                .filter(known -> !future.differsFrom(known.future, risk))
                .map(Known::state)
                .max(Comparator.comparingDouble(state -> state.exits.fit(future.exits(), sample.isContinuous)))
                .orElseGet(() -> {
                    State state = add(view);
                    alike.add(new Known(state, future));
                    return state;
                });
    }

    /** Lets the runs at these positions go on from a state, until they end or have to wait. */
    private void advance(State from, IntList positions) {
        Map<Edge, IntList> grown = new LinkedHashMap<>();
        for (int i = 0; i < positions.size(); i++) {
            State state = from;
            for (int position = positions.getInt(i); state != null && sample.goesOn(position); position++) {
                int symbol = state == origin ? sample.symbol(position + 1) : sample.leave(position, state.exits);
                State next = state.successors.get(symbol);
                if (next == null && sample.goesOn(position + 1)) {
                    grown.computeIfAbsent(
                                    new Edge(state, symbol),
                                    edge -> waiting.computeIfAbsent(edge, unused -> new IntArrayList()))
                            .add(position + 1);
                } else if (next == null && !sample.isCutOff(position + 1)) {
                    earlyEnds.merge(new Edge(state, symbol), 1, Integer::sum);
                }
                state = next;
            }
        }
        grown.forEach((edge, all) -> claims.add(new Claim(edge, all.size())));
    }

    /**
     * An edge after which no run goes on leads to a state that is never left. If its runs may just have been cut off,
     * it leads where its symbol most often does, or else to the commonest state with the same values.
     */
    private List<State> finish() {
        Map<Integer, State> ends = new HashMap<>();
        List<State> sources = new ArrayList<>(states);
        sources.add(origin);
        Map<Integer, State> usualTargets = usualTargets(sources);
        for (State source : sources) {
            for (int symbol : source.exits.counts.keySet()) {
                State usual = usualTargets.get(symbol);
                boolean isEnd = earlyEnds.getOrDefault(new Edge(source, symbol), 0) >= RUNS_FOR_AN_END;
                source.successors.computeIfAbsent(
                        symbol,
                        unused -> usual == null || isEnd
                                ? ends.computeIfAbsent(alphabet.symbol(symbol).view(), this::add)
                                : usual);
            }
        }
        for (int symbol : origin.exits.counts.keySet()) {
            Objects.requireNonNull(origin.successors.get(symbol)).starts += origin.exits.counts.get(symbol);
        }
        return states;
    }

    private Map<Integer, State> usualTargets(List<State> sources) {
        Map<Integer, State> targets = new HashMap<>();
        Map<Integer, Long> most = new HashMap<>();
        for (State source : sources) {
            for (int symbol : source.exits.counts.keySet()) {
                State target = source.successors.get(symbol);
                List<Known> alike = byView.get(alphabet.symbol(symbol).view());
                if (target != null && source.exits.counts.get(symbol) > most.getOrDefault(symbol, 0L)) {
                    most.put(symbol, source.exits.counts.get(symbol));
                    targets.put(symbol, target);
                } else if (alike != null && !alphabet.variables.isEmpty()) {
                    targets.putIfAbsent(symbol, alike.get(0).state);
                }
            }
        }
        return targets;
    }

    private State add(int view) {
        State state = new State(view);
        states.add(state);
        return state;
    }
}
