package pass.simulate;

/** Follows a run up to a step or a time, for the reward collected until then or for that of the state then. */
final class TimedTrial implements Trial {
    private final Earnings earnings;
    private final double end;
    private final boolean isCumulative;
    private final long mostSteps;
    private final Statistic statistic;

    TimedTrial(Earnings earnings, double end, boolean isCumulative, long mostSteps) {
        this.earnings = earnings;
        this.end = end;
        this.isCumulative = isCumulative;
        this.mostSteps = mostSteps;
        statistic = Statistic.ofMean(isCumulative ? earnings.within(end) : earnings.ofAnyState());
    }

    @Override
    public Statistic statistic() {
        return statistic;
    }

    @Override
    public void run(Walker walker, Tally tally) {
        double time = 0;
        double earned = 0;
        while (time < end && (isCumulative || !walker.isStuck())) {
            double sojourn = walker.sojourn();
            if (isCumulative) {
                earned += Math.min(sojourn, end - time) * earnings.ofState(walker.cursor);
            }
            time += sojourn;
            if (time > end) {
                break;
            } else if (walker.steps() == mostSteps) {
                tally.add(statistic.range.lower(), statistic.range.upper());
                return;
            }
            int move = walker.pick();
            earned += isCumulative ? earnings.ofMove(move, walker.cursor) : 0;
            walker.step();
        }
        double worth = isCumulative ? earnings.finite(earned) : earnings.ofState(walker.cursor);
        tally.add(worth, worth);
    }
}
