package pass.syntax;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import pass.model.Checks;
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
    /** A family counts as one until the constants have their values. */
    private final List<Modules.Module> declared;
    /** In order, each with the place where its initial value is read. */
    private final List<Declaration> declarations = new ArrayList<>();
    /** The module of each variable that is not global. */
    private final Map<String, String> owners = new HashMap<>();

    private record Declaration(Document.Variable variable, Value layout, Lowering place) {}

    /** Adds the model's variables to {@code symbols}. Faults of the model as a whole point to {@code start}. */
    ModelLowering(Document model, Span start, Symbols symbols) {
        this.model = model;
        this.start = start;
        this.symbols = symbols;
        this.declared = Modules.resolve(model.modules, symbols);
        for (Document.Variable global : model.globals) {
            symbols.define(new Document.Placed(global.name(), global, symbols.plain.scope));
        }
        for (Modules.Module module : declared) {
            if (!module.body().binders().isEmpty()) {
                symbols.define(module.body());
                continue;
            }
            for (Document.Variable variable : module.body().variables()) {
                symbols.define(new Document.Placed(localName(variable.name(), module), variable, module.scope()));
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

    /** Adds a declaration's variables, which a module owns unless its name is empty. */
    private void declare(Document.Variable variable, Scope scope, String module, List<Variable> variables) {
        Lowering place = symbols.plain.in(scope);
        Value layout = symbols.resolve(variable.name(), place);
        declarations.add(new Declaration(variable, layout, place));
        for (Variable part : Layout.variables(layout)) {
            variables.add(part);
            if (!module.isEmpty()) {
                owners.put(part.name(), module);
            }
        }
        if (variables.size() > Limits.ELEMENTS) {
            throw Limits.tooMany(variable.name().span(), "the model has", "variables");
        }
    }

    Program lower() {
        List<Modules.Module> modules = new ArrayList<>();
        for (Modules.Module module : declared) {
            boolean isFamily = !module.body().binders().isEmpty();
            modules.addAll(isFamily ? Families.members(module.body(), symbols) : List.of(module));
        }
        List<Variable> variables = new ArrayList<>();
        for (Document.Variable global : model.globals) {
            declare(global, symbols.plain.scope, "", variables);
        }
        for (Modules.Module module : modules) {
            for (Document.Variable variable : module.body().variables()) {
                declare(variable, module.scope(), module.name().text(), variables);
            }
        }
        if (modules.isEmpty() || variables.isEmpty()) {
            throw new InputException(start, "the model has no " + (modules.isEmpty() ? "module" : "variable"));
        }
        CommandLowering lowering = new CommandLowering(symbols, owners);
        Map<String, List<Command>> commands = new LinkedHashMap<>();
        for (Modules.Module module : modules) {
            commands.put(module.name().text(), lowering.of(module));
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
                List.copyOf(variables),
                synchronisations,
                model.inits.isEmpty() ? initialValues(variables) : initBlock(),
                Collections.unmodifiableMap(labels),
                rewards(composition.actions()),
                predicates(),
                List.copyOf(invariants),
                Players.lower(model, symbols.plain, commands.keySet(), composition.actions()));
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

    private Condition initBlock() {
        if (model.inits.size() > 1) {
            throw new InputException(model.inits.get(1).span(), "the model has a second init block");
        }
        Node block = model.inits.get(0);
        for (Declaration declaration : declarations) {
            Node initial = declaration.variable().initial();
            if (initial != null) {
                throw new InputException(
                        initial.span(),
                        "a variable cannot have an initial value in a model with an init block",
                        "note: the block is at " + block.span());
            }
        }
        return new Condition(symbols.plain.expr(block, Type.BOOL, "the init block"), block.span());
    }

    private Condition initialValues(List<Variable> variables) {
        List<Expr> values = new ArrayList<>();
        for (Declaration declaration : declarations) {
            addInitialValues(declaration, values);
        }
        List<Expr> equations = new ArrayList<>();
        for (Variable variable : variables) {
            equations.add(Exprs.eq(variable, values.get(equations.size())));
        }
        return new Condition(
                Exprs.and(equations), declarations.get(0).variable().name().span());
    }

    /** Without a value of its own, a struct takes those of its fields, and a scalar its least or 0. */
    private void addInitialValues(Declaration declaration, List<Expr> values) {
        Document.Variable declared = declaration.variable();
        Value layout = declaration.layout();
        Lowering place = declaration.place();
        if (declared.initial() != null) {
            for (Expr value : Contents.constants(declared.initial(), layout, place, "the initial value")) {
                Lowering.evaluate(value, declared.initial().span());
                values.add(value);
            }
        } else if (layout instanceof Value.Scalar scalar && scalar.expr() instanceof Variable variable) {
            Variable.Range range = variable.range();
            values.add(new Expr.Literal(variable.type(), Rational.of(range == null ? 0 : range.low())));
        }
        for (int i = 0; declared.initial() == null && i < layout.parts().size(); i++) {
            Value part = layout.parts().get(i);
            addInitialValues(
                    layout instanceof Value.Struct struct
                                    && symbols.definition(struct.type()) instanceof Document.Struct type
                            ? new Declaration(type.fields().get(i), part, symbols.plain)
                            : new Declaration(declared, part, place),
                    values);
        }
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
                for (Loops.Turn turn : Loops.turns(item.loops(), symbols.plain)) {
                    addReward(item, turn, actions, items);
                }
            }
            structures.add(new Rewards(name.text(), List.copyOf(items)));
        }
        return List.copyOf(structures);
    }

    private static void addReward(
            Document.RewardItem item, Loops.Turn turn, Set<String> actions, List<Rewards.Item> items) {
        Lowering place = turn.place();
        Node.Indexed action = item.action();
        List<String> rewarded =
                action == null ? List.of() : Families.named("action", Families.fullName(action, place), actions);
        Expr guard = turn.guard(place.expr(item.guard(), Type.BOOL, "the guard of a reward"));
        Expr value = Checks.discharge(place.expr(item.value(), Type.REAL, "a reward"), guard);
        if (action == null) {
            items.add(new Rewards.Item(null, guard, value, item.span()));
        }
        for (String name : rewarded) {
            items.add(new Rewards.Item(name, guard, value, item.span()));
        }
    }

    private List<Expr> predicates() {
        List<Expr> predicates = new ArrayList<>();
        for (Node node : model.predicates) {
            for (Value.Scalar part : symbols.plain.value(node, false).scalars()) {
                Expr predicate = part.expr();
                boolean tracksValue = predicate instanceof Variable variable && variable.range() != null;
                if (!tracksValue && predicate.type() != Type.BOOL) {
                    throw new InputException(node.span(), "a predicate must be a bool or a bounded variable");
                }
                predicates.add(predicate);
            }
        }
        return List.copyOf(predicates);
    }
}
