package pass.solve;

import java.util.Arrays;
import pass.model.GaveUpException;
import pass.model.Payoff;

/** Encloses the values of an arena that has no infinite ones: by sweeps, or directly where they are too slow. */
final class ArenaSolver {
    private static final int FIRST_REVIEW = 32;
    /** A step of elimination, in all rounds of strategy iteration together, costs as much as sweeping so many edges. */
    private static final int ELIMINATION_COST = 100;

    private static final int LONGEST_EXPECTED_RUN = Integer.getInteger("T", 2048);

    private final Arena arena;
    private final Objective objective;
    private final int maxSweeps;
    private final Meter outer;
    private final Meter meter;
    /** Whether the players share idle end components, which cannot be merged. */
    private final boolean canIdle;

    private final boolean pessimistIsUpper;
    private final Enclosure enclosure;
    private final double goal;
    private final double precision;
    private final double[] guess;
    private int sweeps;
    private boolean solvedDirectly;
    private long failedEffort;

    /** Aims to add at most {@code precision} to the relative width that the exits have, if that is {@code inherited}. */
    ArenaSolver(Arena arena, Objective objective, boolean canIdle, Precision precision, int maxSweeps, Meter meter) {
        this.arena = arena;
        this.objective = objective;
        this.canIdle = canIdle;
        this.maxSweeps = maxSweeps;
        this.outer = meter;
        this.meter = meter.share(0.8);
        this.precision = precision.own();
        pessimistIsUpper = !objective.leaverMaximises();
        enclosure = new Enclosure(arena, objective);
        double inherited = Enclosure.width(arena.earnsLower, arena.earnsUpper, arena.rows, objective.signed);
        goal = Math.min(inherited, precision.total()) + precision.own();
        guess = new double[arena.nodes];
        Arrays.fill(guess, objective.payoff == Payoff.SAFETY && canIdle ? 1 : 0);
    }

    /** The relative width that the whole game may have, and the part of it that one component may add. */
    record Precision(double total, double own) {}

    Enclosure solve() {
        boolean finished = false;
        try {
            finished = iterate() || solveDirectly(Long.MAX_VALUE);
        } catch (GaveUpException timeIsShort) {
            // What time is left goes into bounds that need no guess.
        }
        if (!finished) {
            narrowSlowly();
        }
        outer.sweeps += sweeps;
        return enclosure;
    }

    /** Tells whether the bounds are as narrow as they need be or can be. */
    private boolean iterate() {
        double scale = 0;
        for (int row = 0; row < arena.rows; row++) {
            scale = Math.max(scale, Math.max(-arena.earnsLower[row], arena.earnsUpper[row]));
        }
        if (scale == Double.POSITIVE_INFINITY) {
            return false;
        }
        // From below, an idle cycle holds the minimiser's rewards down; a large slack lifts them above the true values.
        if (canIdle && objective.payoff == Payoff.REWARD && !prove(arena, true, guess, 1e-9, scale, true)) {
            return solvedDirectly;
        }
        double leastSlack = 8 * Enclosure.rowError(arena);
        double slack = precision / Math.min(LONGEST_EXPECTED_RUN, 16.0 * arena.nodes);
        double previous = Double.POSITIVE_INFINITY;
        while (true) {
            slack = Math.max(slack, leastSlack);
            if (!proveBoth(slack, objective.signed ? slack * scale : 0)) {
                return solvedDirectly;
            }
            double width = enclosure.width();
            if (width <= goal) {
                return true;
            } else if (slack == leastSlack) {
                return false;
            }
            // A width that the slack hardly moves comes from the exits, or from a poor choice of the stayer.
            slack = width > previous / 2 ? 0 : slack * Math.min(0.25, precision / width / 2);
            previous = width;
        }
    }

    private boolean proveBoth(double relative, double absolute) {
        if (!prove(arena, pessimistIsUpper, guess, relative, absolute, !canIdle)) {
            return false;
        }
        enclosure.narrow(guess, pessimistIsUpper);
        Quotient fixed = canIdle ? Quotient.fixingStayer(arena, bestRows(), !pessimistIsUpper, meter) : null;
        double[] other = fixed == null ? guess.clone() : fixed.contract(guess);
        if (!prove(fixed == null ? arena : fixed.arena, !pessimistIsUpper, other, relative, absolute, true)) {
            return false;
        }
        enclosure.narrow(fixed == null ? other : fixed.expand(other), !pessimistIsUpper);
        return true;
    }

    private int[] bestRows() {
        return arena.bestRows(pessimistIsUpper, guess);
    }

    /** Sweeps until the values are a bound. Gives up after the most sweeps, or once the direct method has done it. */
    private boolean prove(Arena part, boolean isUpper, double[] values, double relative, double absolute, boolean fast) {
        Sweeps run = new Sweeps(part, objective, isUpper, values, new Sweeps.Slack(relative, absolute, fast), meter);
        int allowed = maxSweeps - sweeps;
        try {
            double distance = Double.POSITIVE_INFINITY;
            for (long review = FIRST_REVIEW; !run.run((int) Math.min(review, allowed)); review *= 2) {
                double progress = distance - run.distance();
                distance = run.distance();
                double sweepsToGo = progress > 0 ? Math.min(maxSweeps, review / 2.0 * distance / progress) : maxSweeps;
                if (review >= allowed || solveDirectly((long) (sweepsToGo * part.entries / ELIMINATION_COST))) {
                    return false;
                }
            }
            return true;
        } finally {
            sweeps += run.sweeps();
        }
    }

    /** Tries the direct method, if an elimination takes no more steps than {@code effort}. */
    private boolean solveDirectly(long effort) {
        if (effort > 8L * arena.entries && effort / 2 > failedEffort) {
            failedEffort = effort;
            solvedDirectly = new DirectSolver(arena, objective, canIdle, enclosure, meter).solve(bestRows(), goal, effort);
        }
        return solvedDirectly;
    }

    private void narrowSlowly() {
        Meter half = outer.share(0.5);
        try {
            for (int left = maxSweeps; left > 0 && enclosure.width() > goal && enclosure.sweep(half); left--) {
                sweeps++;
            }
        } catch (GaveUpException timeIsUp) {
            // The bounds are sound after each update.
        }
    }
}
