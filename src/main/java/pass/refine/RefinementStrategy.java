package pass.refine;

/** How predicates are found. */
public enum RefinementStrategy {
    /** Pivots along one optimal strategy; interpolants where the path to one is spurious. */
    OPT_DIFF,
    /** Pivots along every tuple of the commands that either strategy picks. */
    ANY_DIFF,
    /** As {@link #ANY_DIFF}, by weakest preconditions alone. */
    ONLY_SCHEDULER,
    /** No pivots: interpolants of the spurious ones among the likeliest paths to the goal. */
    STRONGEST_EVIDENCE;

    Refiner refiner() {
        return switch (this) {
            case OPT_DIFF -> new InterpolatingRefiner(Scope.OPTIMAL_STRATEGY);
            case ANY_DIFF -> new InterpolatingRefiner(Scope.BOTH_STRATEGIES);
            case ONLY_SCHEDULER -> new PivotRefiner(Scope.BOTH_STRATEGIES);
            case STRONGEST_EVIDENCE -> new EvidenceRefiner();
        };
    }
}
