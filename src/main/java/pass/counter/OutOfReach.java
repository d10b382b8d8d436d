package pass.counter;

/** A method's conditions do not hold, or it would take too long. Its caller falls back on something coarser. */
final class OutOfReach extends RuntimeException {
    private static final long serialVersionUID = 1;

    OutOfReach() {
        super(null, null, false, false);
    }
}
