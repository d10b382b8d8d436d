package pass.ltl;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import pass.model.Command;
import pass.model.Command.Assignment;
import pass.model.Command.Branch;
import pass.model.Expr;
import pass.model.Exprs;
import pass.model.Program;
import pass.model.Program.Condition;
import pass.model.Program.Synchronisation;
import pass.model.Span;
import pass.model.Type;
import pass.model.Variable;

/**
 * A program with observers: modules that take part in every move, with weight 1 and exactly one command enabled, and
 * write only variables of their own. Weights, rewards, the number of steps and faults stay as they were.
 */
final class Observed {
    /** The action of the steps that let observers go on in a deadlock. No reward is paid for it. */
    static final String IDLE = "#deadlock";

    private final Program program;
    private final Span span;
    private final List<Variable> added = new ArrayList<>();
    private final List<Expr> tracked = new ArrayList<>();
    private final List<Function<String, List<Command>>> observers = new ArrayList<>();
    private final List<Expr> unsettled = new ArrayList<>();
    private int commands;

    Observed(Program program, Span span) {
        this.program = program;
        this.span = span;
        commands = program.commands().stream().mapToInt(Command::id).max().orElse(-1) + 1;
    }

    /** A variable that starts at 0, or false. */
    void declare(Variable variable) {
        added.add(variable);
    }

    /** The same, and abstraction keeps its value. */
    void track(Variable variable) {
        declare(variable);
        tracked.add(variable);
    }

    Command command(Expr guard, Variable variable, Expr value) {
        return command(guard, List.of(new Assignment(variable, value, span)));
    }

    Command command(Expr guard, List<Assignment> assignments) {
        return new Command(
                commands++, "#monitor", "", guard, List.of(new Branch(Exprs.of(1), assignments, span)), span);
    }

    /** Adds an observer, by its commands for each action. */
    void observe(Function<String, List<Command>> observer) {
        observers.add(observer);
    }

    /** In a deadlock, observers see the self-loop while this holds. After that it is a deadlock as before. */
    void idleWhile(Expr condition) {
        unsettled.add(condition);
    }

    Program program() {
        List<Synchronisation> moves = new ArrayList<>(program.synchronisations());
        if (!unsettled.isEmpty()) {
            Expr guard = Exprs.and(Exprs.or(unsettled), program.deadlock());
            moves.add(new Synchronisation(IDLE, List.of(List.of(command(guard, List.of())))));
        }
        moves.replaceAll(move -> {
            List<List<Command>> parts = new ArrayList<>(move.parts());
            observers.stream()
                    .map(observer -> observer.apply(move.action()))
                    .filter(part -> !part.isEmpty())
                    .forEach(parts::add);
            return new Synchronisation(move.action(), parts);
        });
        List<Expr> init = new ArrayList<>(List.of(program.init().expr()));
        for (Variable variable : added) {
            init.add(variable.type() == Type.BOOL ? Exprs.not(variable) : Exprs.eq(variable, Exprs.of(0)));
        }
        return new Program(
                program.kind(),
                joined(program.variables(), added),
                moves,
                new Condition(Exprs.and(init), program.init().span()),
                program.labels(),
                program.rewards(),
                joined(program.predicates(), tracked),
                program.invariants(),
                program.players());
    }

    private static <T> List<T> joined(List<T> first, List<T> second) {
        List<T> both = new ArrayList<>(first);
        both.addAll(second);
        return both;
    }
}
