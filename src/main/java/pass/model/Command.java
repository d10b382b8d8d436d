package pass.model;

import java.util.List;

/**
 * A guarded command.
 *
 * @param id numbers the commands of a model from 0. Whatever derives a program from another keeps it, and the order of
 *     the branches, so that a run of the one replays in the other
 * @param action as written in the module; empty for none
 */
public record Command(int id, String module, String action, Expr guard, List<Branch> branches, Span span) {
    /** An outcome with its probability, or its rate in a CTMC. All assignments read the old state. */
    public record Branch(Expr weight, List<Assignment> assignments, Span span) {}

    public record Assignment(Variable variable, Expr value, Span span) {}
}
