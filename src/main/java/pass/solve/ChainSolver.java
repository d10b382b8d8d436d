package pass.solve;

import org.jspecify.annotations.Nullable;

/**
 * Brings the values of a {@link Sweeper} on a chain near to where they settle. Accelerated sweeps go first. Whenever
 * their work has doubled, elimination may spend about as much, so neither can waste more than a constant factor.
 */
final class ChainSolver {
    private static final int FIRST_BATCH = Integer.getInteger("Q", 4);
    private static final int FIRST_ALLOWANCE = Integer.getInteger("E", 32);
    /** After so many batches without progress, acceleration is doing harm, and the batches are doubled. */
    private static final int PATIENCE = Integer.getInteger("P", 24);
    /** Values count by their own size only once they are this much larger than the largest move. */
    private static final double NOISE = Integer.getInteger("N", 100);
    /** A chain is stiff if the slack adds up to more than this share of a value. */
    private static final double STIFF = 1e-3;

    /** What the chains of an arena have shown so far. They tend to be alike. */
    static final class Experience {
        /** The sweeps that get to go first. */
        long allowance = FIRST_ALLOWANCE;
        /** The effort with which elimination is worth a try, if it is known to be the cheaper way; else 0. */
        long effort;

        int stiffChains;
    }

    private final Sweeper sweeper;
    private final Experience experience;
    private final Meter meter;
    private @Nullable Anderson anderson;
    private int batch = FIRST_BATCH;
    private double leastMove = Double.POSITIVE_INFINITY;
    private int stalled;
    private long sweeps;
    private boolean isExact;

    ChainSolver(Sweeper sweeper, Experience experience, Meter meter) {
        this.sweeper = sweeper;
        this.experience = experience;
        this.meter = meter;
    }

    /** Whether the chain has been solved by elimination, so that there is nothing more to gain. */
    boolean isExact() {
        return isExact;
    }

    /** Goes on until no move exceeds the goal, for at most {@code limit} sweeps. Returns how many it took. */
    long solve(double goal, long limit) {
        sweeps = 0;
        if (isExact || (experience.effort > 0 && eliminate(experience.effort))) {
            return 1;
        }
        experience.effort = 0;
        while (!iterate(goal, Math.min(limit, experience.allowance)) && sweeps < limit) {
            long effort = 2 * sweeps * sweeper.size() + (long) Elimination.STEPS_PER_NODE * sweeper.arena.nodes;
            if (eliminate(effort)) {
                experience.effort = 2 * effort;
                break;
            }
            experience.allowance *= 2;
        }
        return sweeps;
    }

    private boolean iterate(double goal, long limit) {
        while (true) {
            Anderson mixer = anderson != null ? anderson : new Anderson(sweeper.arena.nodes);
            anderson = mixer;
            mixer.begin(sweeper.values);
            double move = 0;
            for (int left = batch; left > 0; left--) {
                move = sweeper.sweep(false);
                if (++sweeps >= limit || move == 0) {
                    return move <= goal;
                }
            }
            if (move <= goal) {
                return true;
            }
            stalled = move < leastMove ? 0 : stalled + 1;
            leastMove = Math.min(leastMove, move);
            if (stalled == PATIENCE) {
                mixer.forget();
                stalled = 0;
                batch *= 2;
            } else {
                mixer.mix(sweeper.values, NOISE * move, meter);
            }
        }
    }

    private boolean eliminate(long effort) {
        Arena chain = sweeper.arena;
        Elimination factors = Elimination.of(chain, Quotient.identity(chain.nodes), effort, meter);
        if (factors == null) {
            return false;
        }
        double[] values = sweeper.earnings();
        factors.solve(values);
        double[] drift = new double[chain.nodes];
        for (int node = 0; node < chain.nodes; node++) {
            drift[node] = sweeper.slack(values[node]);
        }
        factors.solve(drift);
        boolean isStiff = false;
        for (int node = 0; node < chain.nodes; node++) {
            double most = STIFF * Math.abs(values[node]) + sweeper.slack(0) * 1e12;
            isStiff |= !(drift[node] <= most);
            if (Double.isFinite(values[node])) {
                sweeper.set(node, values[node], drift[node] <= most ? drift[node] : most);
            }
        }
        experience.stiffChains += isStiff ? 1 : 0;
        isExact = true;
        return true;
    }
}
