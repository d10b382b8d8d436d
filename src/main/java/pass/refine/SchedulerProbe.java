package pass.refine;

import java.util.List;
import java.util.stream.IntStream;
import pass.explore.Explorer;
import pass.explore.FirstMoves;
import pass.game.SparseGame;
import pass.model.Bounds;
import pass.model.Budget;
import pass.model.Direction;
import pass.model.Faultless;
import pass.model.Payoff;
import pass.model.Program;
import pass.solve.Solution;

/**
 * Looks for a scheduler that gets a maximum of 1 or a minimum of 0 by running the first few modules ahead of the rest.
 * In a protocol with many processes, that takes a tiny part of the states.
 */
final class SchedulerProbe {
    private static final int MAX_STATES = 1 << 14;
    private static final List<Integer> MOVES = List.of(1, 2, 4);

    private SchedulerProbe() {}

    /** What is proved. It is nothing if the rest of the model might hide a fault. */
    static Estimate estimate(Task task, Compiled model, Budget budget) {
        Program program = task.program();
        if (program.kind() != Program.Kind.MDP
                || !program.players().isEmpty()
                || task.query().payoff() == Payoff.REWARD
                || model.initial().size() > MAX_STATES) {
            return task.trivialEstimate();
        }
        for (int moves : MOVES) {
            Explorer explorer = model.explorer(whole -> new FirstMoves(whole, moves, model.layout()), 1);
            SparseGame game =
                    explorer.explore(MAX_STATES, true, budget, states -> {}).game();
            Bounds best = Bounds.exactly(task.query().direction() == Direction.MAX ? 1 : 0);
            Solution classes = task.solver(game, task.solverOptions()).classify(budget);
            if (IntStream.range(0, game.initialStates())
                    .allMatch(state -> classes.bounds(state).equals(best))) {
                return Faultless.isProved(program, task.query())
                        ? new Estimate(best, best, null)
                        : task.trivialEstimate();
            }
        }
        return task.trivialEstimate();
    }
}
