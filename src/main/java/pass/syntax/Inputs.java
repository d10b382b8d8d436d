package pass.syntax;

import java.util.List;
import java.util.Map;

/** The parsed files of a run. */
public final class Inputs {
    private Inputs() {}

    public static Inputs parse(List<Source> files, List<Source> propertyTexts) {
        return new Inputs();
    }

    public Instance instantiate(Map<String, String> constants) {
        throw new UnsupportedOperationException("the front end is not written yet");
    }

    /** The model as plain PRISM, with the constants and formulas that property files may use. */
    public String print(Map<String, String> constants) {
        return ProgramPrinter.print(instantiate(constants).program());
    }
}
