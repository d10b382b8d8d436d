package pass.model;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/**
 * A model after the front end: constants and formulas are gone, and renamed modules are written out. Modules stay
 * apart, because their product can be exponential.
 *
 * @param synchronisations every way to move; each state offers the enabled combinations of each, in this order
 * @param init which valuations within the variables' ranges are initial
 * @param predicates the user's starting predicates; a bare variable asks that its value be tracked
 * @param invariants what the user claims of every reachable state
 */
public record Program(
        Kind kind,
        List<Variable> variables,
        List<Synchronisation> synchronisations,
        Condition init,
        Map<String, Expr> labels,
        List<Rewards> rewards,
        List<Expr> predicates,
        List<Condition> invariants) {

    /** In a chain, all enabled combinations make one move: weighted equally in a DTMC, by rate in a CTMC. */
    public enum Kind {
        DTMC,
        CTMC,
        MDP
    }

    /** A condition with the place where the user wrote it. */
    public record Condition(Expr expr, Span span) {}

    /**
     * Moves made of one enabled command from each part. No two parts assign the same variable.
     *
     * @param action the label that rewards see, after the system block's renaming and hiding; empty for none
     * @param parts for each module that takes part, its commands for this action
     */
    public record Synchronisation(String action, List<List<Command>> parts) {}

    /** The states in which no move is enabled. */
    public Expr deadlock() {
        List<Expr> enabled = new ArrayList<>();
        for (Synchronisation synchronisation : synchronisations) {
            enabled.add(Exprs.and(synchronisation.parts().stream()
                    .map(part -> Exprs.or(part.stream().map(Command::guard).toList()))
                    .toList()));
        }
        return Exprs.not(Exprs.or(enabled));
    }

    /** Every command that can take part in a move, once, in order of first use. */
    public List<Command> commands() {
        List<Command> commands = new ArrayList<>();
        BitSet seen = new BitSet();
        for (Synchronisation synchronisation : synchronisations) {
            for (List<Command> part : synchronisation.parts()) {
                for (Command command : part) {
                    if (!seen.get(command.id())) {
                        seen.set(command.id());
                        commands.add(command);
                    }
                }
            }
        }
        return commands;
    }
}
