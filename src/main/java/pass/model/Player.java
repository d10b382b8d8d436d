package pass.model;

import java.util.Set;

/** A player of a turn-based game. It owns the moves with its actions, and the unlabelled moves of its modules. */
public record Player(String name, Set<String> modules, Set<String> actions) {
    /** In place of a player's position in {@link Program#players}. */
    public static final int NOBODY = -1;
    /** A state's owner is stored in 16 bits. */
    public static final int MOST = 10_000;
}
