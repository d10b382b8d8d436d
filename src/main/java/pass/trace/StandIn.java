package pass.trace;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import pass.model.Variable;
import pass.syntax.Namespace;
import pass.syntax.Source;

/** A model that declares what a trace file holds, so that its properties are read like any others. It is never run. */
public final class StandIn {
    private static final Pattern WORD =
            Pattern.compile("(\\b(?:const(?:\\s+(?:int|double|bool))?|formula)\\s+)?\\b([A-Za-z_]\\w*)");

    private StandIn() {}

    /** "init" and "deadlock" come to read variables that the file lacks, which is how their use is found. */
    public static Source of(TraceFile traces, List<Source> properties) {
        Namespace names = traces.namespace();
        String initial = names.add("_is_initial");
        String moves = names.add("_can_move");
        String textType = names.add("_Text");
        StringBuilder model = new StringBuilder(traces.isContinuous() ? "ctmc\n" : "dtmc\n");
        if (!traces.texts().isEmpty()) {
            model.append("enum " + textType + " { " + String.join(", ", traces.texts()) + " }\n");
        }
        model.append("module " + names.add("_traces") + "\n" + initial + " : bool;\n" + moves + " : bool;\n");
        for (Variable variable : traces.variables()) {
            String type = switch (variable.type()) {
                case BOOL -> "bool";
                case REAL -> "double";
                case INT -> variable.members().isEmpty() ? "int" : textType;
            };
            model.append(variable + " : " + type + ";\n");
        }
        model.append("[] " + moves + " -> true;\n");
        traces.actions().forEach(action -> model.append("[" + action + "] " + moves + " -> true;\n"));
        model.append("endmodule\ninit " + initial + " endinit\n");
        return new Source(traces.path() + " (its columns)", model + spellings(traces, properties));
    }

    /** Lets a property name a column in another letter case, unless the word means something else. */
    private static String spellings(TraceFile traces, List<Source> properties) {
        Set<String> words = new HashSet<>();
        Set<String> declared = new HashSet<>(traces.texts());
        for (Source source : properties) {
            for (Matcher word = WORD.matcher(source.text()); word.find(); ) {
                (word.group(1) == null ? words : declared).add(word.group(2));
            }
        }
        List<String> columns = traces.variables().stream().map(Variable::name).toList();
        declared.addAll(columns);
        words.removeAll(declared);
        StringBuilder formulas = new StringBuilder();
        for (String word : words) {
            // A heading such as X is reserved, and so has got an underscore.
            List<String> meant = columns.stream()
                    .filter(name -> name.equalsIgnoreCase(word) || name.equalsIgnoreCase(word + "_"))
                    .toList();
            if (meant.size() == 1 && Namespace.isName(word)) {
                formulas.append("formula " + word + " = " + meant.get(0) + ";\n");
            }
        }
        return formulas.toString();
    }
}
