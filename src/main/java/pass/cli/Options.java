package pass.cli;

import java.util.List;
import java.util.Map;
import pass.check.Settings;

/**
 * What the command line asks for.
 *
 * @param selection the names or numbers of the properties to check; empty for all
 * @param timeoutSeconds infinite for no limit
 */
record Options(
        List<String> files,
        List<String> propertyTexts,
        List<String> selection,
        Map<String, String> constants,
        Settings settings,
        double timeoutSeconds,
        long memoryBytes,
        int threads,
        boolean json,
        boolean test,
        boolean verbose,
        boolean printModel) {}
