package pass.model;

/** An expression has no value: a division by zero, say. Whoever knows where it stands adds the place. */
public final class UndefinedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public UndefinedException(String message) {
        super(message, null, false, false);
    }
}
