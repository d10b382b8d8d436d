package pass.solve;

/** Strategy iteration did not get to the end. */
final class Failure extends Exception {
    private static final long serialVersionUID = 1;

    enum Cause {
        TOO_MUCH_WORK,
        TOO_FEW_DIGITS
    }

    final Cause cause;

    Failure(Cause cause) {
        super(cause.name(), null, false, false);
        this.cause = cause;
    }
}
