package pass.refine;

import pass.smt.SmtOptions;

/**
 * How the abstraction engine works.
 *
 * @param exactLimit variables with at most so many values are tracked exactly from the start
 * @param checksZones whether each answer that is found without a solver is compared with the solver's
 * @param triesShortcuts whether the methods for long counters are tried beside refinement
 */
public record RefinementOptions(
        RefinementStrategy strategy, long exactLimit, SmtOptions smt, boolean checksZones, boolean triesShortcuts) {
    public static final RefinementOptions DEFAULT =
            new RefinementOptions(RefinementStrategy.OPT_DIFF, 256, SmtOptions.DEFAULT, false, true);

    public RefinementOptions withStrategy(RefinementStrategy strategy) {
        return new RefinementOptions(strategy, exactLimit, smt, checksZones, triesShortcuts);
    }

    public RefinementOptions withExactLimit(long exactLimit) {
        return new RefinementOptions(strategy, exactLimit, smt, checksZones, triesShortcuts);
    }

    public RefinementOptions withSmt(SmtOptions smt) {
        return new RefinementOptions(strategy, exactLimit, smt, checksZones, triesShortcuts);
    }

    public RefinementOptions withShortcuts(boolean triesShortcuts) {
        return new RefinementOptions(strategy, exactLimit, smt, checksZones, triesShortcuts);
    }

    public RefinementOptions withZoneChecks(boolean checksZones) {
        return new RefinementOptions(strategy, exactLimit, smt, checksZones, triesShortcuts);
    }
}
