package pass.model;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import pass.model.Command.Assignment;
import pass.model.Command.Branch;
import pass.model.Expr.Apply;
import pass.model.Expr.Literal;
import pass.model.Program.Synchronisation;

/**
 * The moves of a CTMC that can influence what a query observes over time. Moves race rather than take turns, so one
 * that changes nothing of interest does not delay the others. It does change the number of steps, and the deadlocks.
 */
public final class Influence {
    /** Shared formulas can make a tree exponential in its depth. */
    private static final int MAX_DEPTH = 8;

    private static final Interval SMALL_EXPONENTS = new Interval(0, 16);

    private final Set<Variable> relevant = new HashSet<>();
    private final Set<Integer> kept = new HashSet<>();

    /** What is proved of an expression throughout a box; each implies the ones before it. */
    private enum Sign {
        UNKNOWN,
        RATIONAL,
        NOT_NEGATIVE,
        POSITIVE;

        boolean implies(Sign other) {
            return compareTo(other) >= 0;
        }

        Sign and(Sign other) {
            return implies(other) ? other : this;
        }
    }

    private Influence() {}

    /**
     * The same CTMC, with a command of its own for each branch where their rates read different variables. A rate is
     * then worked out once for each value of its own inputs. The new commands have new ids.
     */
    public static Program separate(Program program) {
        Map<Integer, List<Command>> pieces = new HashMap<>();
        int next = program.commands().stream().mapToInt(Command::id).max().orElse(0) + 1;
        for (Command command : program.commands()) {
            List<Command> apart = new ArrayList<>();
            if (command.branches().stream()
                            .map(branch -> branch.weight().variables())
                            .filter(read -> !read.isEmpty())
                            .distinct()
                            .count()
                    > 1) {
                for (Branch branch : command.branches()) {
                    apart.add(new Command(
                            next++,
                            command.module(),
                            command.action(),
                            command.guard(),
                            List.of(branch),
                            command.span()));
                }
            }
            pieces.put(command.id(), apart.isEmpty() ? List.of(command) : apart);
        }
        return Rewriter.withParts(
                program,
                part -> part.stream()
                        .flatMap(command -> pieces.getOrDefault(command.id(), List.of()).stream())
                        .toList());
    }

    /** The program without the other moves, or itself if there are none. A move that may be faulty stays. */
    public static Program restrict(Program program, Query query) {
        Influence influence = new Influence();
        Relevance.observations(program, query).forEach(expr -> influence.relevant.addAll(expr.variables()));
        List<List<Command>> open = new ArrayList<>();
        for (Synchronisation synchronisation : program.synchronisations()) {
            boolean mayClash = !synchronisation.contested().isEmpty();
            for (List<Command> move : moves(synchronisation)) {
                if (mayClash || isRewarded(synchronisation.action(), query)) {
                    influence.keep(move);
                } else {
                    open.add(move);
                }
            }
        }
        influence.close(open);
        open.removeIf(move -> !move.stream().allMatch(Influence::isNeverFaulty) && influence.keep(move));
        influence.close(open);
        if (open.isEmpty()) {
            return program;
        }
        Program rest = Rewriter.withParts(
                program,
                part -> part.stream()
                        .filter(command -> influence.kept.contains(command.id()))
                        .toList());
        List<Synchronisation> possible = new ArrayList<>(rest.synchronisations());
        possible.removeIf(synchronisation -> synchronisation.parts().contains(List.<Command>of()));
        return new Program(
                rest.kind(),
                rest.variables(),
                possible,
                rest.init(),
                rest.labels(),
                rest.rewards(),
                rest.predicates(),
                rest.invariants(),
                rest.players());
    }

    /** The sets of commands that stay or go together. */
    private static List<List<Command>> moves(Synchronisation synchronisation) {
        List<Command> all =
                synchronisation.parts().stream().flatMap(List::stream).toList();
        return synchronisation.parts().size() == 1 ? all.stream().map(List::of).toList() : List.of(all);
    }

    private static boolean isRewarded(String action, Query query) {
        Rewards rewards = query.rewards();
        return rewards != null && rewards.items().stream().anyMatch(item -> action.equals(item.action()));
    }

    private void close(List<List<Command>> open) {
        boolean hasGrown = true;
        while (hasGrown) {
            hasGrown = open.removeIf(move -> changesRelevant(move) && keep(move));
        }
    }

    private boolean changesRelevant(List<Command> move) {
        for (Command command : move) {
            for (Branch branch : command.branches()) {
                for (Assignment assignment : branch.assignments()) {
                    if (relevant.contains(assignment.variable())) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    private boolean keep(List<Command> move) {
        for (Command command : move) {
            kept.add(command.id());
            relevant.addAll(command.guard().variables());
            for (Branch branch : command.branches()) {
                relevant.addAll(branch.weight().variables());
                branch.assignments()
                        .forEach(
                                assignment -> relevant.addAll(assignment.value().variables()));
            }
        }
        return true;
    }

    private static boolean isNeverFaulty(Command command) {
        if (!new Box().isDefined(command.guard())) {
            return false;
        }
        Box enabled = new Box().assume(command.guard());
        return enabled == null
                || command.branches().stream()
                        .allMatch(branch ->
                                sign(branch.weight(), enabled, MAX_DEPTH).implies(Sign.NOT_NEGATIVE)
                                        && branch.assignments().stream()
                                                .allMatch(assignment -> Relevance.isSafe(assignment, enabled)));
    }

    /** Boxes hold integers only, which cannot show that a rate such as 1 / (0.5 + x^2) is positive. */
    private static Sign sign(Expr expr, Box box, int depth) {
        if (expr instanceof Literal literal) {
            return sign(literal.value().signum());
        } else if (expr.type() != Type.REAL || expr instanceof Variable) {
            return box.isDefined(expr) ? sign(box.of(expr).low()) : Sign.UNKNOWN;
        } else if (depth == 0) {
            return Sign.UNKNOWN;
        }
        Apply apply = (Apply) expr;
        List<Sign> signs =
                apply.args().stream().map(arg -> sign(arg, box, depth - 1)).toList();
        Sign all = signs.stream().reduce(Sign.POSITIVE, Sign::and);
        return switch (apply.op()) {
            case MUL, MIN, MAX -> all;
            case ADD -> all == Sign.NOT_NEGATIVE && signs.contains(Sign.POSITIVE) ? Sign.POSITIVE : all;
            case ITE ->
                signs.get(0) == Sign.UNKNOWN ? Sign.UNKNOWN : signs.get(1).and(signs.get(2));
            case DIV -> signs.get(1) == Sign.POSITIVE ? signs.get(0) : Sign.UNKNOWN;
            case POW -> isSmallInteger(apply.arg(1)) ? signs.get(0) : Sign.UNKNOWN;
            default -> Sign.UNKNOWN;
        };
    }

    private static Sign sign(long least) {
        return least > 0 ? Sign.POSITIVE : least == 0 ? Sign.NOT_NEGATIVE : Sign.RATIONAL;
    }

    private static boolean isSmallInteger(Expr expr) {
        return expr instanceof Literal literal
                && literal.value().isInteger()
                && Interval.of(literal.value()).isWithin(SMALL_EXPONENTS.low(), SMALL_EXPONENTS.high());
    }
}
