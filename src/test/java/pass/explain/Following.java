package pass.explain;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import pass.explore.InitialStates;
import pass.export.StrategyFile;
import pass.game.Edge;
import pass.game.SparseGame;
import pass.game.StateKind;
import pass.game.Weights;
import pass.model.Bounds;
import pass.model.Direction;
import pass.model.Interpreter;
import pass.model.Interpreter.Choice;
import pass.model.Interpreter.Outcome;
import pass.model.Program;
import pass.model.Query;
import pass.model.Rational;
import pass.model.Real;
import pass.model.Tolerance;
import pass.model.Valuation;
import pass.model.Variable;
import pass.solve.Solution;
import pass.solve.Solver;
import pass.solve.SolverOptions;

/** Runs a program in the interpreter while one side follows a strategy's file, and the other does its worst. */
final class Following {
    private final Program program;
    private final Map<List<Rational>, Integer> numbers = new HashMap<>();
    private final List<Valuation> states = new ArrayList<>();

    private Following(Program program) {
        this.program = program;
    }

    /** The value in each initial state. A variable named n is taken to have no bearing, and to have no end. */
    static List<Bounds> values(Program program, Query query, StrategyFile strategy, Direction side) {
        return new Following(program).values(query, strategy, side);
    }

    private List<Bounds> values(Query query, StrategyFile strategy, Direction side) {
        InitialStates.enumerate(program.variables(), program.init().expr(), 1 << 16, Case.budget())
                .orElseThrow()
                .valuations()
                .forEach(this::number);
        Interpreter interpreter = new Interpreter(program);
        Weights weights = new Weights();
        SparseGame game = new SparseGame(weights, states.size());
        for (int next = 0; next < states.size(); next++) {
            Valuation state = states.get(next);
            if (interpreter.isGoal(query, state) || !interpreter.stays(query, state)) {
                game.endState(interpreter.isGoal(query, state) ? StateKind.GOAL : StateKind.MISS);
                continue;
            }
            List<Choice> choices = interpreter.choices(query.rewards(), state);
            boolean isOpposed = query.opponents().contains(Interpreter.owner(interpreter.moves(state)));
            if (choices.size() > 1 && isOpposed == (side != query.direction())) {
                Decision decision = strategy.decision(state);
                assertNotNull(decision, () -> "no row for " + state.describe(program.variables()));
                choices = choices.stream()
                        .filter(it -> decision.leadsTo(it.outcomes().get(0).step()))
                        .toList();
                assertEquals(1, choices.size());
            }
            for (Choice choice : choices) {
                if (!choice.reward().equals(Real.ZERO)) {
                    game.addEdge(Edge.of(Edge.REWARD, weights.id(choice.reward())));
                }
                int left = choice.outcomes().size();
                for (Outcome outcome : choice.outcomes()) {
                    int target = number(interpreter.apply(state, outcome.step()));
                    game.addEdge(Edge.of(target, weights.id(outcome.weight())) | (--left == 0 ? Edge.ENDS_MOVE : 0));
                }
            }
            game.endState(StateKind.INNER);
        }
        Solution solution = new Solver(game, query.payoff(), side.opposite(), SolverOptions.DEFAULT)
                .solve(new Tolerance(0, 1e-9), Case.budget());
        List<Bounds> values = new ArrayList<>();
        for (int state = 0; state < game.initialStates(); state++) {
            values.add(solution.bounds(state));
        }
        return values;
    }

    private int number(Valuation state) {
        List<Rational> key = new ArrayList<>();
        for (Variable variable : program.variables()) {
            key.add(variable.name().equals("n") ? Rational.ZERO : state.get(variable));
        }
        return numbers.computeIfAbsent(key, unused -> {
            states.add(state);
            return states.size() - 1;
        });
    }
}
