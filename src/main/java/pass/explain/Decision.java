package pass.explain;

import java.util.List;
import pass.model.Command;
import pass.model.Program.Synchronisation;
import pass.model.Step;

/**
 * The move that a strategy picks.
 *
 * @param action the label of the synchronisation; empty for none
 * @param parts for each module that takes part, its command; or several that differ only in variables without bearing
 *     on the property, of which exactly one is enabled
 */
public record Decision(String action, List<List<Command>> parts) {
    /** Whether a step is an outcome of this move. */
    public boolean leadsTo(Step step) {
        boolean matches = step.action().equals(action) && step.picks().size() == parts.size();
        for (int part = 0; matches && part < parts.size(); part++) {
            int id = step.picks().get(part).command();
            matches = parts.get(part).stream().anyMatch(command -> command.id() == id);
        }
        return matches;
    }

    /** Whether its commands make a move of a synchronisation. */
    public boolean belongsTo(Synchronisation synchronisation) {
        boolean matches = synchronisation.action().equals(action)
                && synchronisation.parts().size() == parts.size();
        for (int part = 0; matches && part < parts.size(); part++) {
            matches = synchronisation.parts().get(part).containsAll(parts.get(part));
        }
        return matches;
    }

    /** Tells moves apart without comparing their expressions. */
    List<Object> key() {
        return List.of(action, parts.stream().map(part -> part.get(0).id()).toList());
    }
}
