package pass.export;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.IntFunction;
import pass.files.WholeFiles;
import pass.game.Edge;
import pass.game.SparseGame;
import pass.logic.BuiltModel;
import pass.model.Budget;
import pass.model.Program;
import pass.model.Real;
import pass.model.Span;
import pass.model.Variable;

/** Writes a built model in PRISM's explicit formats, or as a graph. States are in PRISM's order. */
public final class ModelFiles {
    private static final int POLL_MASK = (1 << 10) - 1;

    private final BuiltModel model;
    private final Program program;
    private final Budget budget;
    private final SparseGame game;
    /** The state for each number in the files, and the other way round. */
    private final int[] states;

    private final int[] numbers;
    private final IntFunction<List<String>> actions;

    @FunctionalInterface
    private interface Lines {
        void write(int number) throws IOException;
    }

    private ModelFiles(BuiltModel model, Budget budget) {
        this.model = model;
        this.program = model.program();
        this.budget = budget;
        game = model.rates(null, budget);
        BitSet all = new BitSet();
        all.set(0, model.states());
        states = model.inOrder(all);
        numbers = new int[states.length];
        for (int number = 0; number < states.length; number++) {
            numbers[states[number]] = number;
        }
        actions = hasChoices() ? model.actions() : state -> List.of("");
    }

    /** Whether the name ends in {@code .tra} or {@code .dot}. */
    public static boolean isSupported(Path file) {
        return hasEnding(file, ".tra") || hasEnding(file, ".dot");
    }

    /**
     * A {@code .tra} file comes with a {@code .sta} and a {@code .lab} file. Throws {@link pass.model.InputException}
     * if they cannot be written, and {@link pass.model.GaveUpException} when the budget is spent.
     */
    public static void write(BuiltModel model, Path file, Budget budget) {
        ModelFiles files = new ModelFiles(model, budget);
        if (hasEnding(file, ".dot")) {
            WholeFiles.write(Map.of(file, files::writeGraph));
        } else {
            String name = String.valueOf(file.getFileName());
            String stem = name.substring(0, name.lastIndexOf('.'));
            Map<Path, WholeFiles.Content> contents = new LinkedHashMap<>();
            contents.put(file, files::writeTransitions);
            contents.put(file.resolveSibling(stem + ".sta"), files::writeStates);
            contents.put(file.resolveSibling(stem + ".lab"), files::writeLabels);
            WholeFiles.write(contents);
        }
    }

    private static boolean hasEnding(Path file, String ending) {
        return file.toString().toLowerCase(Locale.ROOT).endsWith(ending);
    }

    private boolean hasChoices() {
        return program.kind() == Program.Kind.MDP;
    }

    private void writeTransitions(Writer out) throws IOException {
        long[] choicesAndTransitions = new long[2];
        forEachState(number -> rows(number).forEach(row -> {
            choicesAndTransitions[0]++;
            choicesAndTransitions[1] += row.size();
        }));
        out.write(states.length + (hasChoices() ? " " + choicesAndTransitions[0] : "") + " " + choicesAndTransitions[1]
                + "\n");
        forEachState(number -> {
            List<SortedMap<Integer, Real>> rows = rows(number);
            List<String> names = actions.apply(states[number]);
            for (int choice = 0; choice < rows.size(); choice++) {
                String source = hasChoices() ? number + " " + choice : String.valueOf(number);
                String action = names.get(choice).isEmpty() ? "" : " " + names.get(choice);
                for (Map.Entry<Integer, Real> edge : rows.get(choice).entrySet()) {
                    out.write(source + " " + edge.getKey() + " " + text(edge.getValue()) + action + "\n");
                }
            }
        });
    }

    private void writeStates(Writer out) throws IOException {
        out.write("("
                + String.join(
                        ",", program.variables().stream().map(Variable::name).toList()) + ")\n");
        forEachState(number -> {
            StringJoiner values = new StringJoiner(",", number + ":(", ")\n");
            program.variables().stream()
                    .map(model.valuation(states[number])::text)
                    .forEach(values::add);
            out.write(values.toString());
        });
    }

    private void writeLabels(Writer out) throws IOException {
        Map<String, BitSet> labels = new LinkedHashMap<>();
        labels.put("init", model.where(program.init().expr(), program.init().span(), budget));
        labels.put("deadlock", model.where(program.deadlock(), Span.NONE, budget));
        program.labels().forEach((name, condition) -> labels.put(name, model.where(condition, Span.NONE, budget)));
        List<String> header = new ArrayList<>();
        labels.keySet().forEach(name -> header.add(header.size() + "=\"" + name + "\""));
        out.write(String.join(" ", header) + "\n");
        List<BitSet> sets = List.copyOf(labels.values());
        forEachState(number -> {
            StringJoiner line = new StringJoiner(" ", number + ": ", "\n").setEmptyValue("");
            for (int label = 0; label < sets.size(); label++) {
                if (sets.get(label).get(states[number])) {
                    line.add(String.valueOf(label));
                }
            }
            out.write(line.toString());
        });
    }

    /** Names of variables and actions are identifiers, so that they need no escaping. */
    private void writeGraph(Writer out) throws IOException {
        out.write("digraph model {\n  node [shape=box];\n");
        forEachState(number -> {
            String border = states[number] < model.initialStates() ? ", peripheries=2" : "";
            out.write("  " + number + " [label=\"" + number + "\\n" + model.describe(states[number]) + "\"" + border
                    + "];\n");
            List<SortedMap<Integer, Real>> rows = rows(number);
            List<String> names = actions.apply(states[number]);
            for (int choice = 0; choice < rows.size(); choice++) {
                String source = hasChoices() ? "c" + number + "_" + choice : String.valueOf(number);
                if (hasChoices()) {
                    out.write("  " + source + " [shape=point];\n");
                    out.write("  " + number + " -> " + source + " [arrowhead=none, label=\"" + names.get(choice)
                            + "\"];\n");
                }
                for (Map.Entry<Integer, Real> edge : rows.get(choice).entrySet()) {
                    out.write("  " + source + " -> " + edge.getKey() + " [label=\"" + text(edge.getValue()) + "\"];\n");
                }
            }
        });
        out.write("}\n");
    }

    /** For each choice, the probability or rate by target. */
    private List<SortedMap<Integer, Real>> rows(int number) {
        List<SortedMap<Integer, Real>> rows = new ArrayList<>();
        SortedMap<Integer, Real> row = new TreeMap<>();
        for (long at = game.firstEdge(states[number]); at < game.endEdge(states[number]); at++) {
            long edge = game.edge(at);
            if (Edge.target(edge) != Edge.REWARD) {
                row.merge(
                        numbers[Edge.target(edge)],
                        Objects.requireNonNull(game.weights().value(Edge.weight(edge))),
                        Real::add);
            }
            if (Edge.endsRow(edge)) {
                rows.add(row);
                row = new TreeMap<>();
            }
        }
        return rows;
    }

    private static String text(Real weight) {
        return Double.toString(weight.lower().approximate());
    }

    private void forEachState(Lines lines) throws IOException {
        for (int number = 0; number < states.length; number++) {
            if ((number & POLL_MASK) == POLL_MASK) {
                budget.check();
            }
            lines.write(number);
        }
    }
}
