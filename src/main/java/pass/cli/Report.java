package pass.cli;

/** Prints the outcomes of a run, which it hears in the order of their properties. */
interface Report {
    void add(Outcome outcome);

    /** Called once, even if the model could not be read. */
    default void finish() {}
}
