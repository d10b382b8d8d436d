package pass.cli;

/** A fault in the command line. */
final class UsageException extends RuntimeException {
    private static final long serialVersionUID = 1;

    UsageException(String problem) {
        super(problem, null, false, false);
    }
}
