package pass.cli;

import java.io.PrintWriter;
import java.io.StringWriter;
import pass.model.InputException;

/** Turns whatever was thrown into a message and an exit code. */
final class Failures {
    private Failures() {}

    static ExitCode report(Throwable failure, Terminal terminal, boolean verbose) {
        terminal.log(message(failure, verbose));
        return exitCode(failure);
    }

    static ExitCode exitCode(Throwable failure) {
        if (failure instanceof UsageException) {
            return ExitCode.FAULTY_COMMAND_LINE;
        }
        return failure instanceof InputException
                        || failure instanceof OutOfMemoryError
                        || failure instanceof StackOverflowError
                ? ExitCode.FAULTY_INPUT
                : ExitCode.BUG;
    }

    static String message(Throwable failure, boolean verbose) {
        if (failure instanceof InputException) {
            return String.valueOf(failure.getMessage());
        } else if (failure instanceof UsageException) {
            return "error: " + failure.getMessage() + "\n  hint: pass --help lists the options";
        } else if (failure instanceof OutOfMemoryError) {
            return "error: the input does not fit in memory\n  hint: --memory sets the limit";
        } else if (failure instanceof StackOverflowError) {
            return "error: the input is nested too deeply";
        }
        StringWriter details = new StringWriter();
        if (verbose) {
            failure.printStackTrace(new PrintWriter(details));
        } else {
            details.write(failure + "\n  hint: please report it; --Verbose shows where it happened");
        }
        return "error: a bug in pass: " + details.toString().stripTrailing();
    }
}
