package pass.syntax;

import static pass.syntax.PrismParser.*;

import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;
import pass.model.Span;
import pass.model.Type;
import pass.syntax.Node.Name;

/** Turns the parser's items into a {@link Document}. */
final class DocumentBuilder {
    private final Source source;
    /** Replaced after a fault, which leaves it in the middle of an expression. */
    private NodeBuilder nodes;

    private final Document document = new Document();
    /** Those of the module or reward structure that is being read. */
    private final List<Document.Command> commands = new ArrayList<>();

    private final List<Document.RewardItem> rewardItems = new ArrayList<>();

    DocumentBuilder(Source source) {
        this.source = source;
        this.nodes = new NodeBuilder(source);
    }

    Document document() {
        return document;
    }

    /** Takes the parts of an item that there may be very many of, as soon as each is read. */
    void collect(ParserRuleContext rule) {
        if (rule instanceof CommandContext command) {
            commands.add(command(command));
        } else if (rule instanceof RewardItemContext item) {
            rewardItems.add(new Document.RewardItem(
                    nodes.loops(item.loops),
                    item.label == null ? null : action(item.label),
                    nodes.expr(item.guard),
                    nodes.expr(item.value),
                    source.span(item)));
        }
    }

    /** {@code previousEnd} is where the item before this one ends. */
    void add(ItemContext item, int previousEnd) {
        switch (item.start.getType()) {
            case SEMICOLON -> {}
            case CONST, OLD_DOUBLE -> document.definitions.add(constant(item.definition));
            case FORMULA -> document.definitions.add(named(item));
            case ENUM -> addEnumeration(item);
            case STRUCT -> document.definitions.add(struct(item));
            case LABEL -> document.labels.add(named(item));
            case MODEL_TYPE, GLOBAL, MODULE, PLAYER, REWARDS, INIT, SYSTEM, PRED, INVAR -> addToModel(item);
            default -> document.properties.add(property(item, previousEnd));
        }
    }

    private void addToModel(ItemContext item) {
        if (document.modelStart == null) {
            document.modelStart = source.span(item.start);
        }
        switch (item.start.getType()) {
            case MODEL_TYPE -> document.modelTypes.add(source.nameOf(item.start));
            case GLOBAL -> document.globals.add(variable(item.global));
            case MODULE -> document.modules.add(module(item.declared));
            case PLAYER -> document.players.add(player(item));
            case REWARDS -> document.rewards.add(new Document.Rewards(nameOrEmpty(item.name, item), take(rewardItems)));
            case INIT -> document.inits.add(nodes.expr(item.value));
            case SYSTEM ->
                document.systems.add(new Document.SystemBlock(nameOrEmpty(item.name, item), interleaving(item.system)));
            case PRED -> document.predicates.add(nodes.expr(item.value));
            default -> document.invariants.add(nodes.expr(item.value));
        }
    }

    private Document.Named named(ItemContext item) {
        List<Name> parameters = Hints.distinct("parameter", source.namesOf(item.names));
        return new Document.Named(source.nameOf(item.name), parameters, nodes.expr(item.value));
    }

    private void addEnumeration(ItemContext item) {
        List<String> members = new ArrayList<>();
        Document.Enumeration enumeration = new Document.Enumeration(source.nameOf(item.name), members);
        document.definitions.add(enumeration);
        for (Name member : source.namesOf(item.names)) {
            document.definitions.add(new Document.Member(member, enumeration, members.size()));
            members.add(member.text());
        }
    }

    private Document.Struct struct(ItemContext item) {
        return new Document.Struct(source.nameOf(item.name), variables("field", item.fields));
    }

    private Document.Constant constant(ConstantContext constant) {
        return new Document.Constant(
                source.nameOf(constant.name), shape(constant.sizes, constant.type, null), optional(constant.value));
    }

    private List<Document.Variable> variables(String kind, List<VariableContext> contexts) {
        List<Document.Variable> variables = new ArrayList<>();
        List<Name> names = new ArrayList<>();
        for (VariableContext variable : contexts) {
            variables.add(variable(variable));
            names.add(source.nameOf(variable.name));
        }
        Hints.distinct(kind, names);
        return variables;
    }

    private Document.Variable variable(VariableContext variable) {
        Document.Range range =
                variable.type == null ? new Document.Range(nodes.expr(variable.low), nodes.expr(variable.high)) : null;
        return new Document.Variable(
                source.nameOf(variable.name), shape(variable.sizes, variable.type, range), optional(variable.initial));
    }

    private Document.Shape shape(List<ExtentContext> extents, @Nullable Token word, Document.@Nullable Range range) {
        List<Node.Extent> sizes = new ArrayList<>();
        for (ExtentContext extent : extents) {
            sizes.add(nodes.extent(extent));
        }
        Name name = word == null ? new Name("int", Span.NONE) : source.nameOf(word);
        return switch (name.text()) {
            case "int" -> new Document.Shape(sizes, Type.INT, range, null);
            case "bool" -> new Document.Shape(sizes, Type.BOOL, null, null);
            case "double", "float", "rate", "prob" -> new Document.Shape(sizes, Type.REAL, null, null);
            case "clock" -> throw Hints.unsupported("the clocks of timed automata", name.span());
            default -> new Document.Shape(sizes, Type.INT, null, name);
        };
    }

    private Document.Module module(ModuleContext module) {
        Name name = source.nameOf(module.name);
        if (module.base != null) {
            List<Document.Rename> renames = new ArrayList<>();
            for (RenameContext rename : module.renames) {
                renames.add(new Document.Rename(source.nameOf(rename.from), source.nameOf(rename.to)));
            }
            return new Document.Copy(name, source.nameOf(module.base), renames);
        }
        List<Node.Binder> family = module.family == null ? List.of() : nodes.binders(module.family);
        return new Document.Body(name, family, variables("name", module.variables), take(commands));
    }

    private Document.Player player(ItemContext player) {
        List<Node.Indexed> modules = new ArrayList<>();
        List<Node.Indexed> actions = new ArrayList<>();
        for (PlayerItemContext item : player.owned) {
            (item.start.getType() == LBRACKET ? actions : modules).add(member(item.name));
        }
        return new Document.Player(source.nameOf(player.name), modules, actions);
    }

    private Node.Indexed action(ActionContext action) {
        return action.name == null ? new Node.Indexed(nameOrEmpty(null, action), List.of()) : member(action.name);
    }

    private Node.Indexed member(MemberContext member) {
        return nodes.indexed(source.nameOf(member.name), member.indices);
    }

    private Document.Command command(CommandContext command) {
        Node guard = nodes.expr(command.guard);
        List<Document.Branch> branches = new ArrayList<>();
        for (BranchContext branch : command.branches) {
            branches.add(branch(branch));
        }
        return new Document.Command(
                nodes.loops(command.loops), action(command.label), guard, List.copyOf(branches), source.span(command));
    }

    private Document.Branch branch(BranchContext branch) {
        List<Document.Assignment> assignments = new ArrayList<>();
        if (branch.changes != null) {
            for (AssignmentContext change : branch.changes.assignments) {
                List<Node.Binder> loops = new ArrayList<>();
                for (BindersContext loop : change.loops) {
                    loops.addAll(nodes.binders(loop));
                }
                Node.Selection target = nodes.selection(source.nameOf(change.name), change.selectors);
                assignments.add(new Document.Assignment(
                        List.copyOf(loops), target, nodes.contents(change.value), source.span(change)));
            }
        }
        Node weight = branch.weight == null ? null : nodes.expr(branch.weight);
        return new Document.Branch(nodes.loops(branch.loops), weight, List.copyOf(assignments), source.span(branch));
    }

    private Document.Term interleaving(InterleavingContext interleaving) {
        List<Document.Term> interleaved = new ArrayList<>();
        for (ParallelContext parallel : interleaving.operands) {
            List<Document.Term> synchronised = new ArrayList<>();
            for (RestrictedContext restricted : parallel.operands) {
                synchronised.add(restricted(restricted));
            }
            interleaved.add(parallel(synchronised, null, parallel));
        }
        return parallel(interleaved, List.of(), interleaving);
    }

    private Document.Term restricted(RestrictedContext restricted) {
        Document.Term left = process(restricted.left);
        if (restricted.right == null) {
            return left;
        }
        List<Name> actions = restricted.actions.stream().map(source::nameOf).toList();
        return parallel(List.of(left, process(restricted.right)), actions, restricted);
    }

    private Document.Term parallel(List<Document.Term> operands, @Nullable List<Name> actions, ParserRuleContext rule) {
        return operands.size() == 1 ? operands.get(0) : new Document.Parallel(operands, actions, source.span(rule));
    }

    private Document.Term process(ProcessContext process) {
        Document.Term inner = process.name == null
                ? interleaving(process.inner)
                : new Document.Reference(source.nameOf(process.name), process.name.getType() == STRING);
        List<List<Document.Rename>> steps = new ArrayList<>();
        for (RelabellingContext step : process.relabellings) {
            List<Document.Rename> renames = new ArrayList<>();
            for (int i = 0; i < step.from.size(); i++) {
                Name to = nameOrEmpty(step.to.isEmpty() ? null : step.to.get(i), step);
                renames.add(new Document.Rename(source.nameOf(step.from.get(i)), to));
            }
            steps.add(renames);
        }
        return steps.isEmpty() ? inner : new Document.Relabelled(inner, steps);
    }

    /** {@code offset} is where the property or its name starts. */
    void addDamaged(Recovery.Damaged damaged, int offset, int previousEnd) {
        Span span = source.span(damaged.first(), damaged.last());
        nodes = new NodeBuilder(source);
        document.properties.add(new Document.Property(
                damaged.name(),
                new Node.Damaged(damaged.fault(), span),
                oneLine(span),
                commentsBetween(previousEnd, offset)));
    }

    private static String oneLine(Span span) {
        String text = span.content();
        if (text.indexOf('\n') >= 0 || text.indexOf('\r') >= 0) {
            text = text.replaceAll("(?s)/\\*.*?\\*/|//[^\r\n]*", " ").replaceAll("\\s+", " ");
        }
        return text;
    }

    private Document.Property property(ItemContext item, int previousEnd) {
        return new Document.Property(
                item.name == null ? null : source.nameOf(item.name),
                nodes.expr(item.value),
                oneLine(source.span(item.value)),
                commentsBetween(previousEnd, item.start.getStartIndex()));
    }

    /** The run of comment lines that ends the gap. A comment on the previous item's last line is about that item. */
    private List<String> commentsBetween(int start, int end) {
        String gap = source.text().substring(start, end).replace("\uFEFF", "");
        String[] lines = gap.replace("\r\n", "\n").replace('\r', '\n').split("\n", -1);
        List<String> comments = new ArrayList<>();
        for (int i = start == 0 ? 0 : 1; i < lines.length - 1; i++) {
            String line = lines[i].strip();
            if (line.startsWith("//")) {
                comments.add(line.substring(2).strip());
            } else {
                comments.clear();
            }
        }
        return List.copyOf(comments);
    }

    private Name nameOrEmpty(@Nullable Token token, ParserRuleContext rule) {
        return token == null ? new Name("", source.span(rule.start)) : source.nameOf(token);
    }

    private @Nullable Node optional(@Nullable ContentsContext contents) {
        return contents == null ? null : nodes.contents(contents);
    }

    private static <T> List<T> take(List<T> collected) {
        List<T> taken = List.copyOf(collected);
        collected.clear();
        return taken;
    }
}
