package pass.refine;

import java.util.List;

/** Splits the pivots by weakest preconditions, without asking whether a run can get to them. */
record PivotRefiner(Scope scope) implements Refiner {
    /** Finds something new wherever the abstraction has a choice at all. */
    static final Refiner LAST_RESORT = new PivotRefiner(Scope.EVERYTHING);

    /** Pivots that matter less than this share of the first wait for a later round. */
    private static final double MINOR = Math.log(1e-3);

    @Override
    public List<Finding> refine(Round round) {
        Findings findings = new Findings(round);
        split(round, Pivots.of(round, scope), findings);
        return findings.list();
    }

    static void split(Round round, List<Pivot> pivots, Findings findings) {
        for (Pivot pivot : pivots) {
            if (pivot.importance() >= pivots.get(0).importance() + MINOR) {
                round.budget().check();
                findings.add(
                        pivot.splitting(round), pivot.reason(), pivot.path().state());
            }
        }
    }
}
