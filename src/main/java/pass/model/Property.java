package pass.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A property as the user wrote it. A faulty one has its fault in place of a formula, so the others are still checked.
 *
 * @param comments the comments directly above it, without their slashes
 */
public record Property(
        @Nullable String name,
        String text,
        List<String> comments,
        @Nullable Formula formula,
        @Nullable InputException fault) {}
