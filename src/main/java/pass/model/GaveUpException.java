package pass.model;

/** Work cannot go on, through no fault of the input. Whoever holds the bounds so far reports them, with this reason. */
public final class GaveUpException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public GaveUpException(String reason) {
        super(reason, null, false, false);
    }
}
