package pass.model;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What every engine answers, and properties reduce to. A run ends in a goal where {@code goal} holds, and otherwise
 * in a miss where {@code stay} does not.
 *
 * @param direction what the scheduler wants; without meaning in a chain
 * @param rewards present exactly if the payoff is a reward
 * @param opponents the positions of the players that want the opposite of {@code direction}
 */
public record Query(
        Payoff payoff,
        Direction direction,
        Expr stay,
        Expr goal,
        @Nullable Rewards rewards,
        Set<Integer> opponents,
        Span span) {
    /** For one scheduler, or players that all work together. */
    public Query(Payoff payoff, Direction direction, Expr stay, Expr goal, @Nullable Rewards rewards, Span span) {
        this(payoff, direction, stay, goal, rewards, Set.of(), span);
    }
}
