package pass.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A reward structure; its name is empty if it has none. */
public record Rewards(String name, List<Item> items) {
    /** Paid in a state if the action is null, else on each move with that label (empty: the unlabelled ones). */
    public record Item(@Nullable String action, Expr guard, Expr value, Span span) {}
}
