package pass.solve;

import pass.model.GaveUpException;

/** Encloses the values of an arena that has no infinite ones: by sweeps, or directly where they are too slow. */
final class ArenaSolver {
    /** The first slack assumes runs of at most so many steps; where they are longer, it is made smaller. */
    private static final int LONGEST_EXPECTED_RUN = 2048;

    private final Arena arena;
    private final Objective objective;
    private final int maxSweeps;
    private final Meter outer;
    private final Meter meter;
    /** Whether the players share idle end components, which cannot be merged. */
    private final boolean canIdle;

    private final boolean pessimistIsUpper;
    private final Enclosure enclosure;
    /** The relative width to reach: that of the exits, and this component's own share. */
    private final double goal;

    private final double precision;
    private final double[] guess;
    private final ChainSolver.Experience experience = new ChainSolver.Experience();
    private int sweeps;
    private boolean solvedDirectly;
    private boolean triedDirectly;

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
    }

    /** The relative width that the whole game may have, and the part of it that one component may add. */
    record Precision(double total, double own) {}

    Enclosure solve() {
        boolean finished = false;
        try {
            finished = iterate() || solveDirectly();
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
        if (!prove(arena, guess, new Sweeper.Slack(pessimistIsUpper, relative, absolute))) {
            return false;
        }
        enclosure.narrow(guess, pessimistIsUpper);
        Quotient fixed = canIdle ? Quotient.fixingStayer(arena, bestRows(), !pessimistIsUpper, meter) : null;
        double[] other = fixed == null ? guess.clone() : fixed.contract(guess);
        if (!prove(
                fixed == null ? arena : fixed.arena, other, new Sweeper.Slack(!pessimistIsUpper, relative, absolute))) {
            return false;
        }
        enclosure.narrow(fixed == null ? other : fixed.expand(other), !pessimistIsUpper);
        return true;
    }

    private int[] bestRows() {
        return arena.bestRows(pessimistIsUpper, guess);
    }

    /** Sweeps until the values are a bound. Gives up after the most sweeps, or once the direct method has done it. */
    private boolean prove(Arena part, double[] values, Sweeper.Slack slack) {
        Sweeper sweeper = new Sweeper(part, objective, slack, values, meter);
        Guesser guesser = new Guesser(sweeper, sweeps > 0, objective, experience, meter);
        try {
            Guesser.Outcome outcome = guesser.run(maxSweeps - sweeps, !triedDirectly);
            if (outcome == Guesser.Outcome.STIFF && !solveDirectly()) {
                outcome = guesser.run(maxSweeps - sweeps, false);
            }
            return outcome == Guesser.Outcome.PROVED;
        } finally {
            sweeps += guesser.sweeps();
        }
    }

    private boolean solveDirectly() {
        if (!triedDirectly) {
            triedDirectly = true;
            solvedDirectly = new DirectSolver(arena, objective, canIdle, enclosure, meter).solve(bestRows(), goal);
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
