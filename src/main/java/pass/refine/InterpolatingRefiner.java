package pass.refine;

import java.util.List;
import pass.model.Exprs;

/** Rules out the path to the first pivot if no run follows it, and splits the pivots that are left. */
record InterpolatingRefiner(Scope scope) implements Refiner {
    @Override
    public List<Finding> refine(Round round) {
        List<Pivot> pivots = Pivots.of(round, scope);
        Findings findings = new Findings(round);
        if (!pivots.isEmpty() && findings.add(new PathCheck(round, pivots.get(0).path(), Exprs.TRUE))) {
            pivots = pivots.subList(1, pivots.size());
        }
        PivotRefiner.split(round, pivots, findings);
        return findings.list();
    }
}
