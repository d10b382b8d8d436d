package pass.syntax;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import pass.model.Span;
import pass.model.Type;
import pass.syntax.Node.Binder;
import pass.syntax.Node.Indexed;
import pass.syntax.Node.Name;

/** The declarations of one text, by kind and in order. Nothing changes them once the text is parsed. */
final class Document {
    final List<Name> modelTypes = new ArrayList<>();
    final List<Definition> definitions = new ArrayList<>();
    final List<Named> labels = new ArrayList<>();
    final List<Variable> globals = new ArrayList<>();
    final List<Module> modules = new ArrayList<>();
    final List<Player> players = new ArrayList<>();
    final List<Rewards> rewards = new ArrayList<>();
    final List<Node> inits = new ArrayList<>();
    final List<SystemBlock> systems = new ArrayList<>();
    final List<Node> predicates = new ArrayList<>();
    final List<Node> invariants = new ArrayList<>();
    final List<Property> properties = new ArrayList<>();

    /** The first declaration that only a model can hold, if there is one. */
    @Nullable
    Span modelStart;

    /** What a name in an expression stands for. */
    sealed interface Definition {
        Name name();
    }

    record Constant(Name name, Shape shape, @Nullable Node value) implements Definition {}

    /** A formula or a label. */
    record Named(Name name, List<Name> parameters, Node value) implements Definition {}

    record Enumeration(Name name, List<String> members) implements Definition {}

    record Member(Name name, Enumeration enumeration, int number) implements Definition {}

    record Struct(Name name, List<Variable> fields) implements Definition {}

    /** A type as declared: an array if it has sizes, of the enum or struct {@code named} if there is one. */
    record Shape(
            List<Node.Extent> sizes,
            Type type,
            @Nullable Range range,
            @Nullable Name named) {}

    record Variable(Name name, Shape shape, @Nullable Node initial) {}

    /** A variable under its final name; its range and initial value are read through {@code scope}. */
    record Placed(Name name, Variable variable, Scope scope) implements Definition {}

    record Range(Node low, Node high) {}

    sealed interface Module {
        Name name();
    }

    /** With binders it is a family, whose name in an expression stands for an array of its members' variables. */
    record Body(Name name, List<Binder> binders, List<Variable> variables, List<Command> commands)
            implements Module, Definition {}

    record Copy(Name name, Name base, List<Rename> renames) implements Module {}

    record Player(Name name, List<Indexed> modules, List<Indexed> actions) {}

    record Rename(Name from, Name to) {}

    /** This and what follows stand once for each value of their {@code loops}. */
    record Command(List<Binder> loops, Indexed action, Node guard, List<Branch> branches, Span span) {}

    record Branch(List<Binder> loops, @Nullable Node weight, List<Assignment> assignments, Span span) {}

    record Assignment(List<Binder> loops, Node.Selection target, Node value, Span span) {}

    /** The name is empty for none. */
    record Rewards(Name name, List<RewardItem> items) {}

    /** The action is absent for a state reward, and empty for the unlabelled moves. */
    record RewardItem(List<Binder> loops, @Nullable Indexed action, Node guard, Node value, Span span) {}

    /** The name is empty for none. */
    record SystemBlock(Name name, Term process) {}

    /** A term of a system block. */
    sealed interface Term {}

    /** A module or, in quotes, another system block. */
    record Reference(Name name, boolean quoted) implements Term {}

    /** The operands synchronise on the given actions, or on those that they share where none are given. */
    record Parallel(List<Term> operands, @Nullable List<Name> actions, Span span) implements Term {}

    /** Renamings that are applied one after the other. Hiding renames to the empty action. */
    record Relabelled(Term process, List<List<Rename>> steps) implements Term {}

    record Property(@Nullable Name name, Node value, String text, List<String> comments) {}
}
