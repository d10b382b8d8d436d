package pass.syntax;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import pass.model.Command;
import pass.model.Expr;
import pass.model.Exprs;
import pass.model.InputException;
import pass.model.Program;
import pass.model.Program.Condition;
import pass.model.Rational;
import pass.model.Rewards;
import pass.model.Span;
import pass.model.Type;
import pass.model.Variable;
import pass.syntax.Node.Name;

/** Lowers the declarations of a model to a {@link Program}. */
final class ModelLowering {
    private final Document model;
    private final Span start;
    private final Symbols symbols;
    private final List<Modules.Module> modules;
    private final List<Document.Placed> variables = new ArrayList<>();
    /** The module of each variable that is not global. */
    private final Map<String, String> owners = new HashMap<>();

    private int commandCount;

    /** Adds the model's variables to {@code symbols}. Faults of the model as a whole point to {@code start}. */
    ModelLowering(Document model, Span start, Symbols symbols) {
        this.model = model;
        this.start = start;
        this.symbols = symbols;
        this.modules = Modules.resolve(model.modules, symbols);
        for (Document.Variable global : model.globals) {
            declare(new Document.Placed(global.name(), global, symbols.plain.scope));
        }
        for (Modules.Module module : modules) {
            for (Document.Variable variable : module.body().variables()) {
                Name name = localName(variable.name(), module);
                declare(new Document.Placed(name, variable, module.scope()));
                owners.put(name.text(), module.name().text());
            }
        }
    }

    private static Name localName(Name name, Modules.Module module) {
        String renamed = module.scope().rename(name.text());
        if (module.name().text().equals(module.body().name().text())) {
            return name;
        } else if (renamed.equals(name.text())) {
            throw new InputException(
                    module.name().span(),
                    "the copy '" + module.name().text() + "' must rename the variable '" + renamed + "'");
        }
        return new Name(renamed, module.name().span());
    }

    private void declare(Document.Placed variable) {
        symbols.define(variable);
        variables.add(variable);
    }

    Program lower() {
        if (modules.isEmpty() || variables.isEmpty()) {
            throw new InputException(start, "the model has no " + (modules.isEmpty() ? "module" : "variable"));
        }
        List<Variable> declared = new ArrayList<>();
        for (Document.Placed variable : variables) {
            declared.add(symbols.variable(variable.name(), symbols.plain));
        }
        Map<String, List<Command>> commands = new LinkedHashMap<>();
        for (Modules.Module module : modules) {
            commands.put(module.name().text(), commands(module));
        }
        Composition composition = new Composition(commands, model.systems);
        List<Program.Synchronisation> synchronisations = composition.compose();
        Map<String, Expr> labels = new LinkedHashMap<>();
        for (Document.Named label : model.labels) {
            labels.put(label.name().text(), symbols.plain.expr(label.value(), Type.BOOL, "a label"));
        }
        List<Condition> invariants = new ArrayList<>();
        for (Node invariant : model.invariants) {
            invariants.add(new Condition(symbols.plain.expr(invariant, Type.BOOL, "an invariant"), invariant.span()));
        }
        return new Program(
                kind(),
                List.copyOf(declared),
                synchronisations,
                model.inits.isEmpty() ? initialValues(declared) : initBlock(),
                Collections.unmodifiableMap(labels),
                rewards(composition.actions()),
                predicates(),
                List.copyOf(invariants),
                Players.lower(model, commands.keySet(), composition.actions()));
    }

    private Program.Kind kind() {
        if (model.modelTypes.size() > 1) {
            throw new InputException(model.modelTypes.get(1).span(), "the model's type is given twice");
        }
        return switch (model.modelTypes.isEmpty()
                ? "mdp"
                : model.modelTypes.get(0).text()) {
            case "dtmc", "probabilistic" -> Program.Kind.DTMC;
            case "ctmc", "stochastic" -> Program.Kind.CTMC;
            default -> Program.Kind.MDP;
        };
    }

    private List<Command> commands(Modules.Module module) {
        Lowering place = new Lowering(symbols, module.scope());
        String name = module.name().text();
        List<Command> commands = new ArrayList<>();
        for (Document.Command command : module.body().commands()) {
            Expr guard = place.expr(command.guard(), Type.BOOL, "a guard");
            List<Command.Branch> branches = new ArrayList<>();
            for (Document.Branch branch : command.branches()) {
                Expr weight = branch.weight() == null
                        ? Exprs.of(1)
                        : place.expr(branch.weight(), Type.REAL, "a probability or rate");
                branches.add(new Command.Branch(weight, assignments(branch, name, place), branch.span()));
            }
            String action = module.scope().rename(command.action());
            commands.add(new Command(commandCount++, name, action, guard, List.copyOf(branches), command.span()));
        }
        return commands;
    }

    private List<Command.Assignment> assignments(Document.Branch branch, String module, Lowering place) {
        List<Command.Assignment> assignments = new ArrayList<>();
        Set<Variable> assigned = new HashSet<>();
        for (Document.Assignment assignment : branch.assignments()) {
            Variable variable = symbols.variable(assignment.variable(), place);
            String owner = owners.getOrDefault(variable.name(), module);
            if (!owner.equals(module)) {
                throw new InputException(
                        assignment.variable().span(),
                        "the module '" + module + "' cannot write '" + variable + "', which belongs to '" + owner + "'",
                        "hint: a variable that several modules write is declared with 'global'");
            } else if (!assigned.add(variable)) {
                throw new InputException(assignment.span(), "'" + variable + "' is assigned twice in one update");
            }
            Expr value = place.expr(assignment.value(), variable.type(), "the new value of '" + variable + "'");
            assignments.add(new Command.Assignment(variable, Exprs.widen(value, variable.type()), assignment.span()));
        }
        return List.copyOf(assignments);
    }

    private Condition initBlock() {
        if (model.inits.size() > 1) {
            throw new InputException(model.inits.get(1).span(), "the model has a second init block");
        }
        Node block = model.inits.get(0);
        for (Document.Placed variable : variables) {
            Node initial = variable.variable().initial();
            if (initial != null) {
                throw new InputException(
                        initial.span(),
                        "a variable cannot have an initial value in a model with an init block",
                        "note: the block is at " + block.span());
            }
        }
        return new Condition(symbols.plain.expr(block, Type.BOOL, "the init block"), block.span());
    }

    private Condition initialValues(List<Variable> declared) {
        List<Expr> equations = new ArrayList<>();
        for (Variable variable : declared) {
            equations.add(Exprs.eq(variable, initialValue(variable, variables.get(equations.size()))));
        }
        return new Condition(Exprs.and(equations), variables.get(0).name().span());
    }

    private Expr initialValue(Variable variable, Document.Placed declaration) {
        Node initial = declaration.variable().initial();
        Variable.Range range = variable.range();
        if (initial == null) {
            return new Expr.Literal(variable.type(), Rational.of(range == null ? 0 : range.low()));
        }
        String role = "the initial value of '" + variable + "'";
        Expr value = new Lowering(symbols, declaration.scope()).constant(initial, variable.type(), role);
        Rational number = Lowering.evaluate(value, initial.span()).lower();
        if (range != null && !range.contains(number)) {
            throw new InputException(
                    initial.span(),
                    role + " is " + number + ", outside its range " + range.low() + ".." + range.high());
        }
        return Exprs.widen(value, variable.type());
    }

    private List<Rewards> rewards(Set<String> actions) {
        List<Rewards> structures = new ArrayList<>();
        Map<String, Span> names = new HashMap<>();
        for (Document.Rewards structure : model.rewards) {
            Name name = structure.name();
            Span other = name.text().isEmpty() ? null : names.putIfAbsent(name.text(), name.span());
            if (other != null) {
                throw Hints.duplicate("reward structure", name.text(), name.span(), other);
            }
            List<Rewards.Item> items = new ArrayList<>();
            for (Document.RewardItem item : structure.items()) {
                Name action = item.action();
                if (action != null && !actions.contains(action.text())) {
                    throw Hints.unknown("action", action.text(), action.span(), actions);
                }
                items.add(new Rewards.Item(
                        action == null ? null : action.text(),
                        symbols.plain.expr(item.guard(), Type.BOOL, "the guard of a reward"),
                        symbols.plain.expr(item.value(), Type.REAL, "a reward"),
                        item.span()));
            }
            structures.add(new Rewards(name.text(), List.copyOf(items)));
        }
        return List.copyOf(structures);
    }

    private List<Expr> predicates() {
        List<Expr> predicates = new ArrayList<>();
        for (Node node : model.predicates) {
            Expr predicate = symbols.plain.expr(node);
            boolean tracksValue = predicate instanceof Variable variable && variable.range() != null;
            if (!tracksValue && predicate.type() != Type.BOOL) {
                throw new InputException(node.span(), "a predicate must be a bool or a bounded variable");
            }
            predicates.add(predicate);
        }
        return List.copyOf(predicates);
    }
}
