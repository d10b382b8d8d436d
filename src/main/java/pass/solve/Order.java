package pass.solve;

/** The order in which a sweep updates the states of a component. */
public enum Order {
    /** By a depth-first search backwards from the goal. */
    RDFS,
    /** Shuffled, with a fixed seed. */
    RANDOM
}
