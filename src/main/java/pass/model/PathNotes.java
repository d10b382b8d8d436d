package pass.model;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** The notes of a diagnostic that show a state and a path to it. Of a long path, only the ends are kept. */
public final class PathNotes {
    private static final int STEPS_AT_EACH_END = 8;

    private record Entry(int number, Step step, Valuation source, Valuation target) {}

    private final List<Variable> variables;
    private final Valuation initial;
    private final List<Entry> head = new ArrayList<>();
    private final Deque<Entry> tail = new ArrayDeque<>();
    private Valuation current;
    private int steps;

    public PathNotes(List<Variable> variables, Valuation initial) {
        this.variables =
                variables.stream().filter(variable -> !variable.isInternal()).toList();
        this.initial = initial;
        this.current = initial;
    }

    public void add(Step step, Valuation target) {
        steps++;
        (steps <= STEPS_AT_EACH_END ? head : tail).add(new Entry(steps, step, current, target));
        if (tail.size() > STEPS_AT_EACH_END) {
            tail.removeFirst();
        }
        current = target;
    }

    public List<String> lines() {
        List<String> lines = new ArrayList<>();
        lines.add("state: " + current.describe(variables));
        if (steps == 0) {
            lines.add("path: this is an initial state");
            return lines;
        }
        lines.add("path: " + steps + (steps == 1 ? " step" : " steps") + " from " + initial.describe(variables));
        head.forEach(entry -> lines.add(describe(entry)));
        int omitted = steps - head.size() - tail.size();
        if (omitted > 0) {
            lines.add("  ... " + omitted + " more ...");
        }
        tail.forEach(entry -> lines.add(describe(entry)));
        return lines;
    }

    private String describe(Entry entry) {
        List<Variable> changed = variables.stream()
                .filter(variable -> !entry.source.get(variable).equals(entry.target.get(variable)))
                .toList();
        String effect = changed.isEmpty() ? "no change" : entry.target.describe(changed);
        return "  " + entry.number + ". [" + entry.step.action() + "] " + effect;
    }
}
