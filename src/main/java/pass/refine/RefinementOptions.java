package pass.refine;

/**
 * How the abstraction engine works.
 *
 * @param exactLimit variables with at most so many values are tracked exactly from the start
 */
public record RefinementOptions(RefinementStrategy strategy, long exactLimit) {
    public static final RefinementOptions DEFAULT = new RefinementOptions(RefinementStrategy.OPT_DIFF, 256);
}
