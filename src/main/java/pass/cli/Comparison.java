package pass.cli;

/** How an answer compares with its {@code // RESULT:} comment. The reason is empty for a pass. */
record Comparison(Status status, String reason) {
    enum Status {
        PASS,
        FAIL,
        NOT_TESTED
    }

    @Override
    public String toString() {
        return status.name().replace('_', ' ') + (reason.isEmpty() ? "" : ": " + reason);
    }
}
