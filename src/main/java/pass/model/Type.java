package pass.model;

/** The type of an expression. */
public enum Type {
    BOOL,
    INT,
    REAL
}
