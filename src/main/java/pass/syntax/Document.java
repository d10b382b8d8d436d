package pass.syntax;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import pass.model.Span;
import pass.model.Type;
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

    record Constant(Name name, Type type, @Nullable Node value) implements Definition {}

    /** A formula or a label. */
    record Named(Name name, Node value) implements Definition {}

    record Variable(
            Name name,
            Type type,
            @Nullable Range range,
            @Nullable Node initial) {}

    /** A variable under its final name; its range and initial value are read through {@code scope}. */
    record Placed(Name name, Variable variable, Scope scope) implements Definition {}

    record Range(Node low, Node high) {}

    sealed interface Module {
        Name name();
    }

    record Body(Name name, List<Variable> variables, List<Command> commands) implements Module {}

    record Copy(Name name, Name base, List<Rename> renames) implements Module {}

    record Player(Name name, List<Name> modules, List<Name> actions) {}

    record Rename(Name from, Name to) {}

    /** The action is empty for none. */
    record Command(String action, Node guard, List<Branch> branches, Span span) {}

    record Branch(@Nullable Node weight, List<Assignment> assignments, Span span) {}

    record Assignment(Name variable, Node value, Span span) {}

    /** The name is empty for none. */
    record Rewards(Name name, List<RewardItem> items) {}

    /** The action is absent for a state reward, and empty for the unlabelled moves. */
    record RewardItem(@Nullable Name action, Node guard, Node value, Span span) {}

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
