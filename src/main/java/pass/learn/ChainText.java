package pass.learn;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;
import pass.model.InputException;
import pass.model.Rational;
import pass.model.Span;
import pass.model.Variable;
import pass.syntax.Namespace;
import pass.trace.TraceFile;

/** A learned chain as PRISM text. Of the user's text, only names that a {@link Namespace} has made go into it. */
final class ChainText {
    private static final MathContext RATE_DIGITS = new MathContext(8);

    private final TraceFile traces;
    private final Alphabet alphabet;
    private final List<State> states;
    private final Map<State, Integer> numbers = new HashMap<>();
    private final Namespace names;
    private final String stateName;
    /** A DTMC picks among commands uniformly, so where a state has several actions, a variable tells the last one. */
    private final boolean labelsCommands;

    private final String actionName;
    private final Map<String, String> actionValues = new TreeMap<>();
    private final StringBuilder text = new StringBuilder();

    ChainText(TraceFile traces, Alphabet alphabet, List<State> states) {
        this.traces = traces;
        this.alphabet = alphabet;
        this.states = states;
        states.forEach(state -> numbers.put(state, numbers.size()));
        names = traces.namespace();
        stateName = names.add("state");
        actionName = names.add("action");
        labelsCommands = traces.isContinuous()
                || states.stream().allMatch(state -> byAction(state).size() <= 1);
        if (!labelsCommands) {
            actionValues.put("", names.add("no_action"));
            actionValues.putAll(names.addAll(traces.actions()));
        }
    }

    String write() {
        text.append(traces.isContinuous() ? "ctmc\n\n" : "dtmc\n\n");
        constants(traces.texts());
        constants(List.copyOf(actionValues.values()));
        List<State> initial = states.stream().filter(state -> state.starts > 0).toList();
        text.append("module " + names.add("learned") + "\n");
        List<String> variables = variables();
        List<String> types = types();
        List<String> first = values(initial.get(0), "");
        for (int i = 0; i < variables.size(); i++) {
            text.append("  " + variables.get(i) + " : " + types.get(i)
                    + (initial.size() == 1 ? " init " + first.get(i) : "") + ";\n");
        }
        states.forEach(this::commands);
        text.append("endmodule\n");
        if (initial.size() > 1) {
            text.append(initial.stream()
                    .map(state -> "(" + equations(state, "", "%s=%s") + ") // runs: " + state.starts)
                    .collect(Collectors.joining("\n  | ", "\ninit\n    ", "\nendinit\n")));
        }
        String ends = states.stream()
                .filter(state -> state.exits.total == 0)
                .map(this::guard)
                .collect(Collectors.joining(" | "));
        return text + (ends.isEmpty() ? "" : "\nlabel \"never_left\" = " + ends + ";\n");
    }

    private void constants(List<String> members) {
        for (int i = 0; i < members.size(); i++) {
            text.append("const int " + members.get(i) + " = " + i + (i + 1 == members.size() ? ";\n\n" : ";\n"));
        }
    }

    private void commands(State state) {
        text.append("\n  // exits seen: " + state.exits.total + "\n");
        if (state.exits.total == 0) {
            text.append("  [] " + guard(state) + " -> " + (labelsCommands ? "true" : equations(state, "", "(%s'=%s)"))
                    + ";\n");
        } else if (labelsCommands) {
            byAction(state).forEach((action, symbols) -> command(state, action, symbols));
        } else {
            command(
                    state,
                    "",
                    byAction(state).values().stream().flatMap(List::stream).toList());
        }
    }

    private void command(State state, String action, List<Integer> symbols) {
        StringJoiner branches = new StringJoiner("\n    + ", "  [" + action + "] " + guard(state) + " -> ", ";\n");
        for (int symbol : symbols) {
            State target = Objects.requireNonNull(state.successors.get(symbol));
            branches.add(weight(state, symbol) + " : "
                    + equations(target, alphabet.symbol(symbol).action(), "(%s'=%s)"));
        }
        text.append(branches);
    }

    private String weight(State state, int symbol) {
        long count = state.exits.counts.get(symbol);
        if (!traces.isContinuous()) {
            return count + "/" + state.exits.total;
        } else if (!Double.isFinite(count / state.exits.time) || Double.isInfinite(state.exits.time)) {
            throw new InputException(
                    Span.NONE,
                    traces.path() + ": the time spent in the state (" + equations(state, "", "%s=%s") + ") is "
                            + state.exits.time + ", which gives no rate",
                    "hint: log the time more finely, or delete its column to learn a DTMC");
        }
        return BigDecimal.valueOf(count / state.exits.time).round(RATE_DIGITS).toString();
    }

    private Map<String, List<Integer>> byAction(State state) {
        return state.successors.keySet().stream()
                .sorted()
                .collect(Collectors.groupingBy(
                        symbol -> alphabet.symbol(symbol).action(), TreeMap::new, Collectors.toList()));
    }

    private String guard(State state) {
        return stateName + "=" + numbers.get(state);
    }

    private String equations(State state, String action, String form) {
        List<String> variables = variables();
        List<String> values = values(state, action);
        StringJoiner all = new StringJoiner(" & ");
        for (int i = 0; i < variables.size(); i++) {
            all.add(form.formatted(variables.get(i), values.get(i)));
        }
        return all.toString();
    }

    private List<String> variables() {
        return row(stateName, alphabet.variables.stream().map(Variable::name).toList(), actionName);
    }

    private List<String> values(State state, String action) {
        List<String> values = new ArrayList<>();
        for (Rational value : alphabet.values(state.view)) {
            values.add(alphabet.variables.get(values.size()).show(value));
        }
        return row(String.valueOf(numbers.get(state)), values, actionValues.getOrDefault(action, ""));
    }

    private List<String> types() {
        List<String> types = new ArrayList<>();
        for (Variable variable : alphabet.variables) {
            int position = types.size();
            List<Rational> values = states.stream()
                    .map(state -> alphabet.values(state.view).get(position))
                    .sorted()
                    .toList();
            types.add(
                    switch (variable.type()) {
                        case BOOL -> "bool";
                        case REAL -> "double";
                        case INT -> range(values.get(0), values.get(values.size() - 1));
                    });
        }
        return row(range(states.size()), types, range(actionValues.size()));
    }

    private static String range(int size) {
        return range(Rational.ZERO, Rational.of(size - 1));
    }

    /** Of two values at least, for tools that refuse a range of one. */
    private static String range(Rational low, Rational high) {
        return "[" + low + ".." + high.max(low.add(Rational.ONE)) + "]";
    }

    /** Something for each variable of the model. */
    private List<String> row(String ofState, List<String> ofColumns, String ofAction) {
        List<String> row = new ArrayList<>(List.of(ofState));
        row.addAll(ofColumns);
        if (!labelsCommands) {
            row.add(ofAction);
        }
        return row;
    }
}
