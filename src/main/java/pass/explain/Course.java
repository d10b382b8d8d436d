package pass.explain;

import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import pass.game.SparseGame;
import pass.game.StateKind;
import pass.model.Bounds;
import pass.model.Budget;
import pass.model.Direction;
import pass.model.Interpreter;
import pass.model.Interpreter.Choice;
import pass.model.Payoff;
import pass.model.Query;
import pass.model.Valuation;
import pass.refine.Task;
import pass.solve.Solver;

/** What a solved game tells a search for concrete runs: which move to take, where to end, and how far that is. */
final class Course {
    private final SolvedGame solved;
    private final @Nullable Profile profile;
    private final SparseGame game;
    /** The one kind of end that decides the payoff: a run that never ends is worth as much as one at the other. */
    private final StateKind decisive;

    private final boolean avoids;
    private final Distances distances;
    private final long[] toDecisive;
    private final long[] toEnd;

    /**
     * For the likeliest runs that come to the decisive end, or to where they are sure to avoid it. There is a profile
     * if the model has choices.
     */
    static Course likeliest(SolvedGame solved, @Nullable Profile profile, boolean avoids, Budget budget) {
        boolean isSafety = solved.task().query().payoff() == Payoff.SAFETY;
        return new Course(solved, profile, isSafety ? StateKind.MISS : StateKind.GOAL, avoids, false, budget);
    }

    /** For the shortest run to a goal, by any moves. */
    static Course shortest(SolvedGame solved, Budget budget) {
        return new Course(solved, null, StateKind.GOAL, false, true, budget);
    }

    private Course(
            SolvedGame solved,
            @Nullable Profile profile,
            StateKind decisive,
            boolean avoids,
            boolean countsSteps,
            Budget budget) {
        this.solved = solved;
        this.profile = profile;
        this.decisive = decisive;
        this.avoids = avoids;
        SparseGame followed = profile == null ? solved.game() : profile.fixed(state -> true);
        game = followed;
        distances = new Distances(game, countsSteps);
        long[] ahead = distances.to(state -> followed.kind(state) == decisive, budget);
        toDecisive = ahead;
        toEnd = avoids ? distances.to(state -> ahead[state] == Distances.UNREACHABLE, budget) : ahead;
    }

    SolvedGame solved() {
        return solved;
    }

    long cost(double probability) {
        return distances.cost(probability);
    }

    /** At most what is left to pay in a state, known by its number in the game or -1. */
    long costLeft(int number) {
        return number < 0 ? 0 : toEnd[number];
    }

    /** Whether a run has met its fate in a state. */
    boolean isEnd(Valuation state, int number) {
        StateKind kind = kind(state);
        if (kind != StateKind.INNER) {
            return (kind == decisive) != avoids;
        }
        return avoids && number >= 0 && toDecisive[number] == Distances.UNREACHABLE;
    }

    /** The choices to follow from a state that is no end. Beyond the game, the scheduler takes the first. */
    List<Choice> choices(Valuation state, int number) {
        List<Choice> all = kind(state) == StateKind.INNER ? solved.interpreter().choices(null, state) : List.of();
        if (profile == null || all.size() < 2) {
            return all;
        } else if (number < 0 || game.kind(number) != StateKind.INNER) {
            return all.subList(0, 1);
        }
        Decision decision = solved.decision(number, profile.rows().applyAsLong(number));
        return List.of(all.stream()
                .filter(choice -> decision.leadsTo(choice.outcomes().get(0).step()))
                .findFirst()
                .orElseThrow());
    }

    /** The probability of the fate from an initial state of the game. */
    Bounds probability(int initial, Budget budget) {
        BitSet stay = new BitSet();
        BitSet goal = new BitSet();
        for (int state = 0; state < game.states(); state++) {
            StateKind kind = game.kind(state);
            boolean isOver = kind == StateKind.GOAL || kind == StateKind.MISS;
            stay.set(state, !isOver);
            goal.set(state, isOver && (kind == decisive) != avoids);
        }
        Task task = solved.task();
        SparseGame fated = game.endingIn(stay, goal, game.initialStates());
        return new Solver(fated, avoids ? Payoff.SAFETY : Payoff.REACHABILITY, Direction.MAX, task.solverOptions())
                .solve(task.demand().tolerance(), budget)
                .bounds(initial);
    }

    private StateKind kind(Valuation state) {
        Interpreter interpreter = solved.interpreter();
        Query query = solved.task().query();
        return interpreter.isGoal(query, state)
                ? StateKind.GOAL
                : interpreter.stays(query, state) ? StateKind.INNER : StateKind.MISS;
    }
}
