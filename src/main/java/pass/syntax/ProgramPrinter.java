package pass.syntax;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import pass.model.Command;
import pass.model.Expr;
import pass.model.Exprs;
import pass.model.Op;
import pass.model.Player;
import pass.model.Program;
import pass.model.Rewards;
import pass.model.Type;
import pass.model.Variable;

/**
 * Writes a program as PRISM text that loads again with the same results. It needs no system block: each
 * synchronisation gets an action of its own, and the rewards of its label.
 */
public final class ProgramPrinter {
    private static final int GLOBAL = -1;

    /** A command under the action that it is printed with. */
    private record Line(String action, Command command) {}

    private final Program program;
    private final PlainNames names;
    private final StringBuilder out = new StringBuilder();
    /** The actions printed for each label. */
    private final Map<String, List<String>> actions = new HashMap<>();

    private final Map<String, List<Line>> modules = new LinkedHashMap<>();
    /** The modules and the printed actions of each player, by its position. */
    private final Map<Integer, Set<String>> owned = new HashMap<>();
    /** Empty if the initial states need a block. */
    private final Map<Variable, Expr> initialValues = new HashMap<>();

    private ProgramPrinter(Program program, PlainNames names) {
        this.program = program;
        this.names = names;
        groupCommands();
        findInitialValues();
    }

    public static String print(Program program) {
        return print(program, new PlainNames(program, List.of()));
    }

    static String print(Program program, PlainNames names) {
        return new ProgramPrinter(program, names).write();
    }

    static String keyword(Type type) {
        return type == Type.REAL ? "double" : type == Type.INT ? "int" : "bool";
    }

    private void groupCommands() {
        Set<String> taken = new HashSet<>();
        program.synchronisations().forEach(synchronisation -> taken.add(synchronisation.action()));
        actions.put("", new ArrayList<>(List.of("")));
        List<Line> lines = new ArrayList<>();
        for (Program.Synchronisation synchronisation : program.synchronisations()) {
            String label = synchronisation.action();
            String action = label;
            if (!label.isEmpty() || synchronisation.parts().size() > 1 || isHiddenInGame(synchronisation)) {
                List<String> printed = actions.computeIfAbsent(label, unused -> new ArrayList<>());
                for (int n = printed.size(); !printed.isEmpty() && !taken.add(action); n++) {
                    action = (label.isEmpty() ? "hidden" : label) + "_" + n;
                }
                printed.add(action);
            }
            Set<String> items = owned.computeIfAbsent(program.owner(synchronisation), unused -> new TreeSet<>());
            for (List<Command> part : synchronisation.parts()) {
                for (Command command : part) {
                    items.add(action.isEmpty() ? names.of(command.module()) : "[" + names.of(action) + "]");
                    lines.add(new Line(action, command));
                }
            }
        }
        lines.sort(Comparator.comparingInt(line -> line.command().id()));
        for (Line line : lines) {
            modules.computeIfAbsent(line.command().module(), unused -> new ArrayList<>())
                    .add(line);
        }
        if (modules.isEmpty()) {
            modules.put("idle", List.of());
        }
    }

    /** Such a move goes with the owner of its action, not of its module. */
    private boolean isHiddenInGame(Program.Synchronisation synchronisation) {
        return !program.players().isEmpty()
                && synchronisation.parts().get(0).stream()
                        .anyMatch(command -> !command.action().isEmpty());
    }

    private void findInitialValues() {
        List<Expr> conjuncts = program.init().expr().conjuncts();
        for (Expr conjunct : conjuncts) {
            if (conjunct instanceof Variable variable) {
                initialValues.put(variable, Exprs.TRUE);
            } else if (conjunct instanceof Expr.Apply apply && apply.arg(0) instanceof Variable variable) {
                if (apply.op() == Op.NOT) {
                    initialValues.put(variable, Exprs.FALSE);
                } else if (apply.op() == Op.EQ
                        && apply.arg(1) instanceof Expr.Literal value
                        && value.type().compareTo(variable.type()) <= 0
                        && variable.admits(value).equals(Exprs.TRUE)) {
                    initialValues.put(variable, value);
                }
            }
        }
        if (initialValues.size() != conjuncts.size()
                || conjuncts.size() != program.variables().size()) {
            initialValues.clear();
        }
    }

    /** The variables by the position of their module. Each goes to its only writer as far as that keeps their order. */
    private Map<Integer, List<Variable>> homes() {
        Map<Variable, Integer> writers = new HashMap<>();
        int position = 0;
        for (List<Line> lines : modules.values()) {
            for (Line line : lines) {
                for (Command.Branch branch : line.command().branches()) {
                    for (Command.Assignment assignment : branch.assignments()) {
                        writers.merge(assignment.variable(), position, (a, b) -> a.equals(b) ? a : GLOBAL);
                    }
                }
            }
            position++;
        }
        int home = modules.size() - 1;
        for (int i = program.variables().size() - 1; i >= 0; i--) {
            int writer = writers.getOrDefault(program.variables().get(i), home);
            home = writer <= home ? writer : GLOBAL;
            writers.put(program.variables().get(i), home);
        }
        return program.variables().stream()
                .collect(Collectors.groupingBy(variable -> writers.getOrDefault(variable, GLOBAL)));
    }

    private String write() {
        out.append(program.players().isEmpty() ? program.kind().name().toLowerCase(Locale.ROOT) : "smg")
                .append('\n');
        List<String> players = new ArrayList<>();
        for (Player player : program.players()) {
            String items = String.join(", ", owned.getOrDefault(players.size(), Set.of()));
            players.add("player " + player.name() + " " + items + " endplayer");
        }
        section(players);
        Map<Integer, List<Variable>> homes = homes();
        section(homes.getOrDefault(GLOBAL, List.of()).stream()
                .map(global -> "global " + declaration(global))
                .toList());
        int position = 0;
        for (Map.Entry<String, List<Line>> module : modules.entrySet()) {
            List<String> body = new ArrayList<>();
            homes.getOrDefault(position++, List.of()).forEach(variable -> body.add(declaration(variable)));
            module.getValue().forEach(line -> body.add(command(line)));
            block("module " + names.of(module.getKey()), body, "endmodule");
        }
        if (initialValues.isEmpty()) {
            block("init", List.of(names.of(program.init().expr())), "endinit");
        }
        section(program.labels().entrySet().stream()
                .map(label -> "label \"" + label.getKey() + "\" = " + names.of(label.getValue()) + ";")
                .toList());
        program.rewards().forEach(this::rewards);
        section(program.predicates().stream()
                .map(predicate -> "pred " + names.of(predicate) + ";")
                .toList());
        section(program.invariants().stream()
                .map(claim -> "invar " + names.of(claim.expr()) + " endinvar")
                .toList());
        return out.toString();
    }

    private String declaration(Variable variable) {
        Variable.Range range = variable.range();
        String type = range == null || variable.type() == Type.BOOL
                ? keyword(variable.type())
                : "[" + range.low() + ".." + range.high() + "]";
        Expr initial = initialValues.get(variable);
        return names.of(variable) + " : " + type + (initial == null ? "" : " init " + initial) + ";";
    }

    private String command(Line line) {
        List<Command.Branch> branches = line.command().branches();
        List<String> updates = new ArrayList<>();
        for (Command.Branch branch : branches) {
            String update = branch.assignments().stream()
                    .map(assignment ->
                            "(" + names.of(assignment.variable()) + "'=" + names.of(assignment.value()) + ")")
                    .collect(Collectors.joining(" & "));
            boolean certain = branches.size() == 1 && branch.weight().equals(Exprs.of(1));
            updates.add((certain ? "" : beforeColon(branch.weight())) + (update.isEmpty() ? "true" : update));
        }
        return "[" + names.of(line.action()) + "] " + names.of(line.command().guard()) + " -> "
                + String.join(" + ", updates) + ";";
    }

    private void rewards(Rewards rewards) {
        List<String> body = new ArrayList<>();
        for (Rewards.Item item : rewards.items()) {
            String text = beforeColon(item.guard()) + names.of(item.value()) + ";";
            if (item.action() == null) {
                body.add(text);
            } else {
                actions.getOrDefault(item.action(), List.of())
                        .forEach(action -> body.add("[" + names.of(action) + "] " + text));
            }
        }
        block(rewards.name().isEmpty() ? "rewards" : "rewards \"" + rewards.name() + "\"", body, "endrewards");
    }

    private String beforeColon(Expr expr) {
        return (expr instanceof Expr.Apply apply && apply.op() == Op.ITE ? "(" + names.of(expr) + ")" : names.of(expr))
                + " : ";
    }

    private void block(String head, List<String> body, String tail) {
        out.append('\n').append(head).append('\n');
        body.forEach(line -> out.append("  ").append(line).append('\n'));
        out.append(tail).append('\n');
    }

    private void section(List<String> lines) {
        if (!lines.isEmpty()) {
            out.append('\n').append(String.join("\n", lines)).append('\n');
        }
    }
}
