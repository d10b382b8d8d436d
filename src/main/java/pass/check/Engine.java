package pass.check;

/** How a query is answered. */
public enum Engine {
    AUTO,
    ABSTRACTION,
    EXPLICIT,
    /** Statistical, and so never picked by {@link #AUTO}. */
    SIMULATION
}
