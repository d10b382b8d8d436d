package pass.refine;

import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import pass.abstraction.Precision;
import pass.abstraction.Predicate;
import pass.model.Expr;

/** The new predicates of a round. Each new term multiplies the states, so only the first few get in. */
final class Findings {
    private static final int MAX_NEW_TERMS = 3;

    private final Precision precision;
    private final Map<Predicate, Finding> found = new LinkedHashMap<>();
    private final Set<Expr> newTerms = new HashSet<>();

    Findings(Round round) {
        precision = round.abstraction().precision();
    }

    /** Returns whether any of them was taken. */
    boolean add(Collection<Predicate> candidates, Finding.Reason reason, int state) {
        boolean tookAny = false;
        for (Predicate predicate : candidates) {
            Expr term = predicate.term();
            if (!precision.terms().containsKey(term) && newTerms.size() < MAX_NEW_TERMS) {
                newTerms.add(term);
            }
            if (!precision.has(predicate) && (precision.terms().containsKey(term) || newTerms.contains(term))) {
                tookAny |= found.putIfAbsent(predicate, new Finding(predicate, reason, state)) == null;
            }
        }
        return tookAny;
    }

    /** Returns whether any of a path's interpolants was taken. */
    boolean add(PathCheck check) {
        return add(
                check.interpolants(), Finding.Reason.SPURIOUS_PATH, check.path().state());
    }

    List<Finding> list() {
        return List.copyOf(found.values());
    }
}
