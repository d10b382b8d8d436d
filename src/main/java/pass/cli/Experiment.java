package pass.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import pass.experiment.Grid;
import pass.experiment.Shard;

/** The values of the constants, which of their combinations this run takes, and where the results go. */
record Experiment(
        Grid grid,
        @Nullable Shard shard,
        @Nullable Path resultsFile,
        @Nullable Path plotFile) {
    /** Each keeps about a kilobyte for each property until the end. */
    static final int MOST_POINTS = 100_000;

    /** Otherwise it is an ordinary run, on one point. */
    boolean isSweep() {
        return shard != null || !grid.ranged().isEmpty();
    }

    boolean writesFiles() {
        return resultsFile != null || plotFile != null;
    }

    /** The number of points in this run. */
    long size() {
        return share().size(grid.size());
    }

    Shard share() {
        return shard == null ? Shard.WHOLE : shard;
    }
}
