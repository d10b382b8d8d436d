package pass.explore;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import pass.model.Command;
import pass.model.Command.Assignment;
import pass.model.Command.Branch;
import pass.model.Expr;
import pass.model.Exprs;
import pass.model.Program;
import pass.model.Program.Condition;
import pass.model.Program.Synchronisation;
import pass.model.Slice;
import pass.model.Span;
import pass.model.Variable;

/** Programs whose code fits in no single method or class. */
class LargeProgramTest {
    private static final Variable X = Variable.bounded("x", 0, 100_000);

    @Test
    void aHundredThousandCommands() {
        List<Command> commands = IntStream.range(0, 100_000)
                .mapToObj(i -> command(i, Exprs.eq(X, Exprs.of(i)), X, Exprs.subtract(Exprs.of(2L * i + 1), X)))
                .toList();
        StateSpace space = explore(List.of(X), List.of(commands));
        assertEquals(100_001, space.game().states());
        assertEquals(1, space.deadlocks());
    }

    @Test
    void thousandsOfCommandsEnabledAtOnce() {
        List<Command> commands = IntStream.range(0, 5000)
                .mapToObj(i -> command(i, Exprs.le(Exprs.multiply(X, Exprs.of(5000)), Exprs.of(i)), X, Exprs.of(i + 1)))
                .toList();
        StateSpace space = explore(List.of(X), List.of(commands));
        assertEquals(5000, space.game().endEdge(0));
        assertEquals(5000, space.deadlocks());
    }

    @Test
    void aThousandModulesInOneSynchronisation() {
        List<Variable> counters = new ArrayList<>();
        List<List<Command>> parts = new ArrayList<>();
        for (int i = 0; i < 1000; i++) {
            Variable counter = Variable.bounded("c" + i, 0, 7);
            counters.add(counter);
            parts.add(List.of(command(
                    i, Exprs.lt(counter, Exprs.of(i == 700 ? 4 : 7)), counter, Exprs.add(counter, Exprs.of(1)))));
        }
        assertEquals(5, explore(counters, parts).game().states());
    }

    @Test
    void expressionsWithThousandsOfOperands() {
        List<Expr> cases =
                IntStream.range(0, 5000).mapToObj(i -> Exprs.eq(X, Exprs.of(i))).toList();
        Expr next = Exprs.add(IntStream.range(0, 5000)
                .mapToObj(i -> Exprs.ite(Exprs.le(Exprs.of(i), X), Exprs.of(2), Exprs.of(0)))
                .toArray(Expr[]::new));
        // x runs through 2^k - 2 until it passes 5000.
        assertEquals(
                13,
                explore(List.of(X), List.of(List.of(command(0, Exprs.or(cases), X, next))))
                        .game()
                        .states());
    }

    private static Command command(int id, Expr guard, Variable variable, Expr value) {
        Branch branch = new Branch(Exprs.of(1), List.of(new Assignment(variable, value, Span.NONE)), Span.NONE);
        return new Command(id, variable.name(), "", guard, List.of(branch), Span.NONE);
    }

    private static StateSpace explore(List<Variable> variables, List<List<Command>> parts) {
        Expr init = Exprs.and(variables.stream()
                .map(variable -> Exprs.eq(variable, Exprs.of(0)))
                .toList());
        Program program = new Program(
                Program.Kind.MDP,
                variables,
                List.of(new Synchronisation("", parts)),
                new Condition(init, Span.NONE),
                Map.of(),
                List.of(),
                List.of(),
                List.of(),
                List.of());
        StateSpace space =
                Models.explore(Slice.withResets(program, Models.query(program)).program(), Models.query(program));
        assertTrue(space.isComplete());
        return space;
    }
}
