package pass.syntax;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import pass.model.Command;
import pass.model.Expr;
import pass.model.Exprs;
import pass.model.Op;
import pass.model.Rational;
import pass.model.Variable;

/**
 * Splits a command on the variables that its indices read, into the commands that one would write by hand:
 * {@code (a[i]'=0)} becomes {@code i=0 -> (a[0]'=0)}, {@code i=1 -> (a[1]'=0)} and so on. At most one piece is enabled,
 * so the meaning stays, and each touches only its own elements.
 */
final class Splitter {
    /** A command that needs more pieces than this is split on its first variable only. */
    private static final int MOST_PIECES = 256;
    /** A variable may run a little past an array, as the length of a queue does. A wider one is not worth a split. */
    private static final int SLACK = 2;
    /** A table with more entries is quicker to search than to write out as commands. */
    private static final int MOST_VALUES = 2048;
    /** In branches and assignments that are looked at. Past this, the commands of a model stay whole. */
    private static final long MOST_WORK = 5_000_000;
    /** What is kept takes memory too, and counts as this much more. */
    private static final int COST_OF_KEEPING = 10;

    /** An index that depends on the state, and the size of its array. */
    record Index(Expr expr, int size) {}

    private record Piece(Command command, List<Index> indices) {}

    private long work;

    /** At least one command; all have the id of the original. */
    List<Command> split(Command command, Collection<Index> indices) {
        List<Piece> first = splitOnce(new Piece(command, List.copyOf(indices)));
        if (first == null) {
            return List.of(command);
        }
        List<Piece> pieces = new ArrayList<>();
        boolean isComplete = splitAll(first, pieces);
        List<Command> commands = new ArrayList<>();
        for (Piece piece : isComplete ? pieces : first) {
            commands.add(piece.command());
        }
        return commands.isEmpty() ? List.of(command) : commands;
    }

    private boolean splitAll(List<Piece> open, List<Piece> done) {
        for (Piece piece : open) {
            List<Piece> smaller = splitOnce(piece);
            if (smaller == null) {
                done.add(piece);
            }
            if (done.size() > MOST_PIECES || (smaller != null && !splitAll(smaller, done))) {
                return false;
            }
        }
        return true;
    }

    /** The pieces that can be enabled; null if there is nothing to split on. */
    private @Nullable List<Piece> splitOnce(Piece piece) {
        Variable variable = choose(piece.indices());
        Variable.Range range = variable == null ? null : variable.range();
        if (variable == null || range == null) {
            return null;
        }
        long cost = size(piece) * range.size();
        if (work + cost > MOST_WORK) {
            return null;
        }
        work += cost;
        List<Piece> pieces = new ArrayList<>();
        for (int i = 0; i < range.size(); i++) {
            Piece fixed =
                    fix(piece, new Fixing(variable, new Expr.Literal(variable.type(), Rational.of(range.low() + i))));
            if (!fixed.command().guard().equals(Exprs.FALSE)) {
                pieces.add(fixed);
                work += COST_OF_KEEPING * size(fixed);
            }
            if (work > MOST_WORK) {
                return null;
            }
        }
        return pieces;
    }

    private static long size(Piece piece) {
        long size = piece.indices().size();
        for (Command.Branch branch : piece.command().branches()) {
            size += 1 + branch.assignments().size();
        }
        return size;
    }

    /** Of an index such as {@code a[b[i]]}, i comes first, and leaves one element of b. */
    private static @Nullable Variable choose(List<Index> indices) {
        for (Index index : indices) {
            for (Variable variable : index.expr().variables()) {
                if (variable.size() <= Math.min(MOST_VALUES, index.size() + SLACK)) {
                    return variable;
                }
            }
        }
        return null;
    }

    private record Fixing(Variable variable, Expr.Literal value) implements Function<Variable, Expr> {
        @Override
        public Expr apply(Variable read) {
            return read.equals(variable) ? value : read;
        }
    }

    /** Spots {@code a[k]' = i=k ? v : a[k]} with another k at a glance, as most assignments of a large array are. */
    private static boolean selectsAnother(Command.Assignment assignment, Fixing fixing) {
        return assignment.value() instanceof Expr.Apply choice
                && choice.op() == Op.ITE
                && choice.arg(0) instanceof Expr.Apply test
                && test.op() == Op.EQ
                && test.arg(0).equals(fixing.variable())
                && test.arg(1) instanceof Expr.Literal key
                && !key.value().equals(fixing.value().value())
                && choice.arg(2).equals(assignment.variable());
    }

    private static Piece fix(Piece piece, Fixing fixing) {
        Command command = piece.command();
        Expr guard = Exprs.and(
                Exprs.eq(fixing.variable(), fixing.value()), command.guard().substitute(fixing));
        List<Command.Branch> branches = new ArrayList<>();
        for (Command.Branch branch : command.branches()) {
            List<Command.Assignment> assignments = new ArrayList<>();
            for (Command.Assignment assignment : branch.assignments()) {
                if (selectsAnother(assignment, fixing)) {
                    continue;
                }
                Expr value = assignment.value().substitute(fixing);
                boolean isConditional = assignment.value() instanceof Expr.Apply apply && apply.op() == Op.ITE;
                if (!isConditional || !value.equals(fixing.apply(assignment.variable()))) {
                    assignments.add(new Command.Assignment(assignment.variable(), value, assignment.span()));
                }
            }
            branches.add(
                    new Command.Branch(branch.weight().substitute(fixing), List.copyOf(assignments), branch.span()));
        }
        List<Index> indices = new ArrayList<>();
        for (Index index : piece.indices()) {
            indices.add(new Index(index.expr().substitute(fixing), index.size()));
        }
        return new Piece(
                new Command(
                        command.id(), command.module(), command.action(), guard, List.copyOf(branches), command.span()),
                indices);
    }
}
