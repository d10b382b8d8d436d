package pass.cli;

/** How a run ended, from the least to the most grave. */
enum ExitCode {
    ANSWERED(0),
    ONLY_BOUNDS(3),
    FAULTY_INPUT(1),
    MISMATCH(4),
    FAULTY_COMMAND_LINE(2),
    BUG(70);

    private final int number;

    ExitCode(int number) {
        this.number = number;
    }

    int number() {
        return number;
    }

    ExitCode orGraver(ExitCode other) {
        return compareTo(other) >= 0 ? this : other;
    }
}
