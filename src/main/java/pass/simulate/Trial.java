package pass.simulate;

/** Makes one run and finds what it is worth. Immutable. */
interface Trial {
    Statistic statistic();

    /** Follows the run that the walker has started for as long as it takes. */
    void run(Walker walker, Tally tally);
}
