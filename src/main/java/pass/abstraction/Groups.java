package pass.abstraction;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import pass.model.Variable;

/** Variables in groups that merge as links are added. */
final class Groups {
    private final Map<Variable, Variable> parents = new HashMap<>();

    void link(Collection<Variable> variables) {
        Variable first = null;
        for (Variable variable : variables) {
            first = first == null ? leader(variable) : first;
            if (!leader(variable).equals(first)) {
                parents.put(leader(variable), first);
            }
        }
    }

    /** The same variable for all in a group. */
    Variable leader(Variable variable) {
        Variable leader = variable;
        for (Variable parent = parents.get(leader); parent != null; parent = parents.get(leader)) {
            leader = parent;
        }
        return leader;
    }
}
