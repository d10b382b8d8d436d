package pass.syntax;

import pass.model.Program;

/** Writes a program as PRISM text. */
public final class ProgramPrinter {
    private ProgramPrinter() {}

    public static String print(Program program) {
        throw new UnsupportedOperationException("the printer is not written yet");
    }
}
