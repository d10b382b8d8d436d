package pass.refine;

import java.util.List;
import java.util.stream.IntStream;
import pass.abstraction.Predicate;
import pass.game.Rows;
import pass.game.SparseGame;
import pass.game.StateKind;
import pass.model.Expr;
import pass.model.Valuation;

/** Reports a fault that a run can reach, and rules out those that only the abstraction can. */
record FaultRefiner(Faults faults) implements Refiner {
    private static final int MAX_PATHS = 4;
    private static final int MAX_STATES = 200;

    @Override
    public List<Finding> refine(Round round) {
        SparseGame game = round.game();
        int[] faulty = IntStream.range(0, game.states())
                .filter(state -> game.kind(state) == StateKind.FAULT)
                .limit(MAX_STATES)
                .toArray();
        Findings findings = new Findings(round);
        for (int i = 0; i < faulty.length; i++) {
            long[] state = round.space().state(faulty[i]);
            Expr condition = round.abstraction().faultCondition(state);
            findings.add(round.abstraction().open(state, condition), Finding.Reason.FAULT, faulty[i]);
            if (i < MAX_PATHS) {
                Path path = shortestPath(round, faulty[i]);
                PathCheck check = new PathCheck(round, path, condition);
                Valuation start = check.witness();
                if (start != null) {
                    throw faults.report(start, check.steps());
                }
                findings.add(check);
                findings.add(splittingLastChoice(round, path), Finding.Reason.FAULT, faulty[i]);
            }
        }
        return findings.list();
    }

    private static Path shortestPath(Round round, int state) {
        int[] states = round.space().pathTo(state);
        Path path = Path.at(states[0]);
        for (int i = 1; i < states.length; i++) {
            long edge = round.game().firstEdge(path.state());
            while (round.target(edge) != states[i]) {
                edge++;
            }
            path = path.extended(round, edge);
        }
        return path;
    }

    /** Splits the last state of the path from which the same branch might have led elsewhere. */
    private static List<Predicate> splittingLastChoice(Round round, Path path) {
        for (Path end = path; end.previous() != null; end = end.previous()) {
            int state = end.previous().state();
            List<Long> rows = Rows.ofMove(round.game(), state, end.edge());
            long branch = (end.edge() - rows.get(0)) % (Rows.end(round.game(), rows.get(0)) - rows.get(0));
            for (long row : rows) {
                if (round.target(row + branch) != end.state()) {
                    return round.abstraction()
                            .separating(
                                    round.space().state(state),
                                    round.step(state, end.edge()),
                                    round.space().state(end.state()),
                                    round.space().state(round.target(row + branch)));
                }
            }
        }
        return List.of();
    }
}
