package pass.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;
import pass.model.Direction;
import pass.model.Expr;
import pass.model.Formula;
import pass.model.Formula.Relation;
import pass.model.InputException;
import pass.model.Span;

/** An expression or a property as written: names are not resolved and types not checked. */
sealed interface Node {
    Span span();

    record Literal(Expr.Literal value, Span span) implements Node {}

    record Name(String text, Span span) implements Node {}

    /** The name of a label, a property or a reward structure, without its quotes. */
    record Quoted(String text, Span span) implements Node {}

    /** {@code @action}, without the sign. */
    record Taken(Indexed action, Span span) implements Node {}

    record Operation(Operator operator, List<Node> args, Span span) implements Node {}

    /** {@code c1 ? v1 : c2 ? v2 : v3}, with one more value than conditions. */
    record Cases(List<Node> conditions, List<Node> values, Span span) implements Node {}

    record Call(Name function, List<Node> args, Span span) implements Node {}

    /** {@code base[index]} or {@code base.field}, with any number of selectors. */
    record Selection(Node base, List<Selector> selectors, Span span) implements Node {}

    /** Where it {@code isField}, the key is a {@link Name}. */
    record Selector(Node key, boolean isField, Span span) {}

    /** {@code sum(i in 0..3 : body)}, or forall, exists, min or max. */
    record Reduction(Name reducer, List<Binder> binders, Node body, Span span) implements Node {}

    /** A module or an action, with its indices if it is a member of a family. The name is empty for no action. */
    record Indexed(Name name, List<Node> indices) {}

    record Binder(Name name, Extent values, @Nullable Node condition) {}

    /** {@code low..high}; without a high end, the name of an enum or the size of an array. */
    record Extent(Node low, @Nullable Node high, Span span) {}

    /** {@code [a, b]}, or {@code [for(binders) a]}. */
    record Elements(List<Binder> binders, List<Node> parts, Span span) implements Node {}

    /** {@code {name=part, ...}}. */
    record Fields(List<Name> names, List<Node> parts, Span span) implements Node {}

    record Temporal(
            Formula.Temporal.Operator operator, @Nullable Node left, Node right, List<Limit> limits, Span span)
            implements Node {}

    /** One end of a bound on steps or time, or on {@code rewards} where they are given. */
    record Limit(@Nullable Node rewards, Relation relation, Node value) {}

    /** The operator P, R, S or T, known by its letter. */
    record Measurement(
            char letter,
            @Nullable Node rewards,
            @Nullable Direction direction,
            @Nullable Limit threshold,
            Node body,
            Span span)
            implements Node {}

    /** An operator with the players that pursue it: names, numbers, or a star for all. */
    record Coalition(List<Name> members, Node operator, Span span) implements Node {}

    /** Fc, or F0 if only the runs that reach the goal count. */
    record Before(Node goal, boolean onlyIfReached, Span span) implements Node {}

    /** C, I or S in a reward operator, known by its letter. */
    record Window(char letter, @Nullable Node time, Span span) implements Node {}

    record Quantified(boolean universal, Node path, Span span) implements Node {}

    record Filter(Name kind, Node operand, @Nullable Node states, Span span) implements Node {}

    /** A property that does not parse. */
    record Damaged(InputException fault, Span span) implements Node {}

    /** What parses but has no meaning here. It is a fault only of the property that holds it. */
    record Unsupported(String what, Span span) implements Node {}
}
