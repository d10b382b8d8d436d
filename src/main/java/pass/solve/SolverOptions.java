package pass.solve;

/**
 * How to solve. No option affects soundness.
 *
 * @param maxSweeps the most sweeps on one component, before it is solved directly or left with wider bounds
 * @param equality values closer than this, relatively, count as equal when a strategy is chosen
 */
public record SolverOptions(Order order, int maxSweeps, double equality) {
    public static final SolverOptions DEFAULT = new SolverOptions(Order.RDFS, 10_000, 1e-12);
}
