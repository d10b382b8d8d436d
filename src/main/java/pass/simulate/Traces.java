package pass.simulate;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import pass.model.Budget;
import pass.model.Command;
import pass.model.FaultException;
import pass.model.InputException;
import pass.model.Program;
import pass.model.Program.Synchronisation;
import pass.model.Rational;
import pass.model.Span;
import pass.model.Type;
import pass.model.Valuation;
import pass.model.Variable;

/** Samples runs of any program, to be shown. What a scheduler leaves open is picked uniformly. For one thread. */
public final class Traces {
    private static final int MOST_INITIAL_STATES = 1 << 20;

    /** Resolves nondeterminism. */
    @FunctionalInterface
    public interface Scheduler {
        /** The commands that make the move to take, within their synchronisation; null for any move. */
        @Nullable
        BiPredicate<Synchronisation, Command> move(Valuation state);
    }

    /**
     * A state that a run has entered.
     *
     * @param time the number of steps, unless time is continuous
     * @param action of the step that led here; empty for none
     * @param values of the program's variables, as the user writes them
     * @param isStuck whether this step changed nothing, and it is known that no later one will
     */
    public record Entry(long step, double time, String action, List<String> values, boolean isStuck) {}

    private final Machine machine;
    private final Walker walker;
    private final List<long[]> initialStates;
    private final @Nullable Scheduler scheduler;
    private final long seed;

    public Traces(Program program, @Nullable Scheduler scheduler, long seed, Budget budget) {
        this.scheduler = scheduler;
        this.seed = seed;
        machine = new Machine(program);
        machine.load();
        initialStates = machine.initialStates(MOST_INITIAL_STATES, budget);
        walker = new Walker(machine, budget);
    }

    /**
     * Shows the run with this number for so many steps, or until {@code goesOn} says no. Throws {@link InputException}
     * if it meets a fault, and {@link pass.model.GaveUpException} when the budget is spent.
     */
    public void run(long number, long steps, Predicate<Entry> goesOn) {
        walker.chance.restart(~seed, number);
        long[] start = initialStates.get(walker.chance.nextInt(initialStates.size()));
        try {
            follow(start, number, steps, goesOn);
        } catch (FaultException fault) {
            throw walker.diagnose(start, () -> follow(start, number, steps, entry -> true));
        }
    }

    private void follow(long[] start, long number, long steps, Predicate<Entry> goesOn) {
        walker.start(start, seed, number);
        double time = 0;
        String action = "";
        while (goesOn.test(new Entry(walker.steps(), time, action, values(), walker.isStuck()))
                && walker.steps() < steps) {
            time += walker.sojourn();
            schedule();
            int move = walker.pick();
            action = move == Walker.NO_MOVE
                    ? ""
                    : machine.program.synchronisations().get(move).action();
            walker.step();
        }
    }

    private void schedule() {
        BiPredicate<Synchronisation, Command> move =
                scheduler == null ? null : scheduler.move(walker.cursor.snapshot());
        if (move != null && !walker.moves.restrict(rule -> move.test(rule.synchronisation(), rule.command()))) {
            throw new FaultException(Span.NONE, "the strategy picks a move that is not enabled");
        }
    }

    private List<String> values() {
        List<Variable> variables = machine.program.variables();
        List<String> values = new ArrayList<>(variables.size());
        for (Variable variable : variables) {
            long bits = walker.cursor.state[values.size()];
            boolean isInteger =
                    variable.type() == Type.INT && variable.members().isEmpty();
            values.add(
                    variable.type() == Type.REAL
                            ? Double.toString(Double.longBitsToDouble(bits))
                            : isInteger ? Long.toString(bits) : variable.show(Rational.of(bits)));
        }
        return values;
    }
}
