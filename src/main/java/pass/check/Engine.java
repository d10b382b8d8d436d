package pass.check;

/** How a query is answered. */
public enum Engine {
    AUTO,
    ABSTRACTION,
    EXPLICIT
}
