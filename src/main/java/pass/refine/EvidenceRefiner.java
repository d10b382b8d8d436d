package pass.refine;

import java.util.List;
import pass.game.StateKind;
import pass.model.Exprs;
import pass.model.Payoff;
import pass.solve.Strategy;

/** Checks the likeliest paths that end a run under the optimistic strategy, and rules out the spurious ones. */
final class EvidenceRefiner implements Refiner {
    private static final int PATHS_PER_STATE = 8;
    private static final int MAX_PATHS = 24;
    private static final int MAX_SPURIOUS = 4;

    @Override
    public List<Finding> refine(Round round) {
        boolean isSafety = round.task().query().payoff() == Payoff.SAFETY;
        StateKind end = isSafety ? StateKind.MISS : StateKind.GOAL;
        Strategy optimistic =
                round.task().query().payoff() == Payoff.REACHABILITY ? round.upperStrategy() : round.lowerStrategy();
        LikeliestPaths paths = new LikeliestPaths(
                round,
                round.decidingStates(),
                state -> optimistic.row(state) < 0 ? List.of() : List.of(optimistic.row(state)),
                PATHS_PER_STATE);
        Findings findings = new Findings(round);
        for (int checked = 0, spurious = 0; checked < MAX_PATHS && spurious < MAX_SPURIOUS && paths.hasNext(); ) {
            Path path = paths.next();
            if (round.game().kind(path.state()) == end) {
                checked++;
                spurious += findings.add(new PathCheck(round, path, Exprs.TRUE)) ? 1 : 0;
            }
        }
        return findings.list().isEmpty() ? new PivotRefiner(Scope.OPTIMAL_STRATEGY).refine(round) : findings.list();
    }
}
