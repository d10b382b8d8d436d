package pass.cli;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import pass.check.Settings;

/**
 * What the command line asks for.
 *
 * @param selection the names or numbers of the properties to check; empty for all
 * @param timeoutSeconds infinite for no limit
 * @param strategyFile where the strategy goes, if anywhere
 * @param modelFile where the built model goes, if anywhere
 * @param picturesFolder where each round is drawn; absent for nowhere
 */
record Options(
        List<String> files,
        List<String> propertyTexts,
        List<String> selection,
        Experiment experiment,
        Settings settings,
        double timeoutSeconds,
        long memoryBytes,
        int threads,
        @Nullable Path modelFile,
        @Nullable Path strategyFile,
        boolean explain,
        boolean json,
        boolean test,
        boolean verbose,
        boolean printModel,
        @Nullable Path picturesFolder) {}
