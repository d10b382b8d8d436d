package pass.refine;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import pass.abstraction.Precision;
import pass.model.Expr;
import pass.model.Variable;

/**
 * The precisions that searches ended with, for searches on like programs to start with. Programs are alike if they have
 * the same variables and first precision, as those that differ only in probabilities do. Any precision is sound.
 */
public final class HeadStarts {
    private record Likeness(
            List<Variable> variables, List<Object> query, Set<Variable> exact, Map<Expr, Object> cuts) {}

    private final IdentityHashMap<Task, Likeness> started = new IdentityHashMap<>();
    private final Map<Likeness, Precision> learnt = new HashMap<>();

    /** A search has started that is to be learnt from. Learning is for one thread, and comes before all use. */
    public void follow(Task task, Precision first) {
        started.put(task, likeness(task, first));
    }

    /** A later round of a search replaces an earlier one. */
    public void learn(Round round) {
        Likeness likeness = started.get(round.task());
        if (likeness != null) {
            learnt.put(likeness, round.abstraction().precision());
        }
    }

    /** The precision to start with in place of {@code first}. */
    public Precision improve(Task task, Precision first) {
        return learnt.isEmpty() ? first : learnt.getOrDefault(likeness(task, first), first);
    }

    private static Likeness likeness(Task task, Precision first) {
        Map<Expr, Object> cuts = new HashMap<>();
        first.terms().forEach((term, partition) -> cuts.put(term, partition.cuts()));
        List<Object> query = List.of(
                task.query().span(),
                task.query().direction(),
                task.query().stay(),
                task.query().goal(),
                task.demand().ends());
        return new Likeness(task.program().variables(), query, first.exact(), cuts);
    }
}
