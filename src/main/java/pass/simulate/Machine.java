package pass.simulate;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import pass.explore.InitialStates;
import pass.explore.RunCompiler;
import pass.explore.StateLayout;
import pass.model.Budget;
import pass.model.Command;
import pass.model.Distribution;
import pass.model.Draw;
import pass.model.Expr;
import pass.model.Exprs;
import pass.model.FaultException;
import pass.model.InputException;
import pass.model.Interpreter;
import pass.model.Program;
import pass.model.Program.Synchronisation;
import pass.model.Real;
import pass.model.Span;
import pass.model.Type;
import pass.model.Valuation;
import pass.model.Variable;
import pass.simulate.Rule.Write;

/** A program as tables and generated code. Add every {@link #term} and {@link #load} it; threads may then share it. */
final class Machine {
    /** A compiled draw. A lone parameter stands twice. */
    record Source(Distribution distribution, Term first, Term last) {}

    final Program program;
    final boolean isContinuous;
    final Interpreter interpreter;
    final StateLayout layout;
    /** In the order of the program's synchronisations and their parts. */
    final Rule[] rules;

    final Term[] invariants;
    /** By their serial numbers. */
    final List<@Nullable Source> draws = new ArrayList<>();
    /** For the branches of all rules, the running sums of each rule's weights, where these are fixed. */
    final double[] fixedSums;

    volatile boolean hasMetDeadlock;

    private final RunCompiler compiler;
    private RunCompiler.@Nullable Loaded code;

    Machine(Program program) {
        this.program = program;
        isContinuous = program.kind() == Program.Kind.CTMC;
        interpreter = new Interpreter(program);
        compiler = new RunCompiler(program);
        layout = compiler.layout();
        invariants = program.invariants().stream()
                .map(invariant -> term(invariant.expr(), invariant.span()))
                .toArray(Term[]::new);
        fixedSums = new double
                [program.synchronisations().stream()
                        .flatMap(synchronisation ->
                                synchronisation.parts().stream().flatMap(List::stream))
                        .mapToInt(command -> command.branches().size())
                        .sum()];
        rules = rules().toArray(Rule[]::new);
    }

    Term term(Expr expr, Span span) {
        if (expr instanceof Expr.Literal literal && literal.value().bitLength() < Long.SIZE - 1) {
            return new Term(expr, span, Term.CONSTANT, layout.encode(expr.type(), Real.of(literal.value())));
        }
        return new Term(expr, span, compiler.routine(expr), 0);
    }

    Term real(Expr number, Span span) {
        return term(Exprs.widen(number, Type.REAL), span);
    }

    void load() {
        code = compiler.load();
    }

    RunCompiler.Loaded code() {
        return Objects.requireNonNull(code);
    }

    /** Throws {@link InputException} unless there are from 1 to {@code limit}. */
    List<long[]> initialStates(int limit, Budget budget) {
        Span span = program.init().span();
        Optional<InitialStates> states =
                InitialStates.enumerate(program.variables(), program.init().expr(), limit, budget);
        if (states.isEmpty()) {
            throw new InputException(span, "simulation needs initial states that it can list, and at most " + limit);
        } else if (states.get().size() == 0) {
            throw new InputException(span, "there is no initial state");
        }
        try {
            return states.get().packed(layout);
        } catch (ArithmeticException tooLarge) {
            throw new InputException(span, "an initial value does not fit in 64 bits");
        }
    }

    /** Writes the running sums of a command's exact weights. Throws {@link FaultException} if they are faulty. */
    void weighExactly(Command command, Valuation state, double[] sums, int first) {
        List<Real> weights = interpreter.weights(command, state);
        double sum = 0;
        for (int i = 0; i < weights.size(); i++) {
            sum += weights.get(i).lower().approximate();
            sums[first + i] = sum;
        }
    }

    private List<Rule> rules() {
        List<Rule> all = new ArrayList<>();
        int parts = 0;
        int branches = 0;
        for (int move = 0; move < program.synchronisations().size(); move++) {
            Synchronisation synchronisation = program.synchronisations().get(move);
            boolean contests = !synchronisation.contested().isEmpty();
            for (List<Command> part : synchronisation.parts()) {
                for (Command command : part) {
                    all.add(new Rule(
                            command,
                            synchronisation,
                            move,
                            parts,
                            synchronisation.parts().size() == 1,
                            contests,
                            branches,
                            fix(command, branches),
                            command.branches().stream()
                                    .map(branch -> real(branch.weight(), branch.span()))
                                    .toArray(Term[]::new),
                            command.branches().stream().map(this::writes).toArray(Write[][]::new)));
                    branches += command.branches().size();
                }
                parts++;
            }
        }
        return all;
    }

    private boolean fix(Command command, int firstBranch) {
        try {
            boolean isConstant = command.branches().stream()
                    .allMatch(branch -> branch.weight().isConstant());
            if (isConstant) {
                weighExactly(command, Valuation.EMPTY, fixedSums, firstBranch);
            }
            return isConstant;
        } catch (FaultException onlyIfReached) {
            return false;
        }
    }

    private Write[] writes(Command.Branch branch) {
        List<Write> writes = new ArrayList<>();
        for (Command.Assignment assignment : branch.assignments()) {
            Variable variable = assignment.variable();
            Variable.Range range = variable.range();
            writes.add(new Write(
                    variable,
                    layout.field(variable).word(),
                    term(Exprs.widen(assignment.value(), variable.type()), assignment.span()),
                    range == null ? Long.MIN_VALUE : range.low(),
                    range == null ? Long.MAX_VALUE : range.high()));
            Draw.in(List.of(assignment)).forEach(draw -> add(draw, assignment.span()));
        }
        return writes.toArray(Write[]::new);
    }

    private void add(Draw draw, Span span) {
        while (draws.size() <= draw.serial()) {
            draws.add(null);
        }
        List<Term> parameters = draw.parameters().stream()
                .map(parameter -> real(parameter, span))
                .toList();
        draws.set(
                draw.serial(),
                new Source(draw.distribution(), parameters.get(0), parameters.get(parameters.size() - 1)));
    }
}
