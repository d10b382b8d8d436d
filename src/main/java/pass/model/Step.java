package pass.model;

import java.util.List;

/**
 * One transition: a branch of each command that takes part. A deadlock's self-loop has no picks.
 *
 * @param action the label of the synchronisation; empty for none
 */
public record Step(String action, List<Pick> picks) {
    /** A command by its {@link Command#id}, and one of its branches by position. */
    public record Pick(int command, int branch) {}
}
