package pass.ltl;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import pass.model.Budget;
import pass.model.GaveUpException;

/**
 * What the rest of a word must satisfy: all formulas of one of the alternatives. An AND or an OR is among them only if
 * it is about the limit, and nothing that is plainly implied is kept, so a formula leaves finitely many obligations.
 */
record Obligation(Set<List<Ltl>> alternatives) {
    static final Obligation MET = new Obligation(Set.of(List.of()));
    static final Obligation BROKEN = new Obligation(Set.of());

    private static final int MOST_ALTERNATIVES = 1 << 12;

    static Obligation of(Ltl leaf) {
        return new Obligation(Set.of(List.of(leaf)));
    }

    static GaveUpException tooLarge() {
        return new GaveUpException("the automaton of the LTL formula is too large");
    }

    Obligation or(Obligation other, Budget budget) {
        List<List<Ltl>> kept = new ArrayList<>(alternatives);
        for (List<Ltl> alternative : other.alternatives) {
            add(kept, alternative, budget);
        }
        return new Obligation(Set.copyOf(kept));
    }

    Obligation and(Obligation other, Budget budget) {
        List<List<Ltl>> kept = new ArrayList<>();
        for (List<Ltl> first : alternatives) {
            for (List<Ltl> second : other.alternatives) {
                add(kept, union(first, second), budget);
            }
        }
        return new Obligation(Set.copyOf(kept));
    }

    Ltl formula(Terms terms) {
        List<Ltl> options = new ArrayList<>();
        for (List<Ltl> alternative : alternatives) {
            options.add(terms.junction(true, alternative));
        }
        return terms.junction(false, options);
    }

    private static List<Ltl> union(List<Ltl> first, List<Ltl> second) {
        List<Ltl> union = new ArrayList<>(first);
        for (Ltl leaf : second) {
            if (!implies(union, leaf)) {
                union.removeIf(leaf::implies);
                union.add(leaf);
            }
        }
        Collections.sort(union);
        return union;
    }

    private static void add(List<List<Ltl>> kept, List<Ltl> alternative, Budget budget) {
        budget.check();
        for (List<Ltl> other : kept) {
            if (implies(alternative, other)) {
                return;
            }
        }
        kept.removeIf(other -> implies(other, alternative));
        kept.add(alternative);
        if (kept.size() > MOST_ALTERNATIVES) {
            throw tooLarge();
        }
    }

    private static boolean implies(List<Ltl> premises, List<Ltl> conclusions) {
        for (Ltl conclusion : conclusions) {
            if (!implies(premises, conclusion)) {
                return false;
            }
        }
        return true;
    }

    private static boolean implies(List<Ltl> premises, Ltl conclusion) {
        for (Ltl premise : premises) {
            if (premise.implies(conclusion)) {
                return true;
            }
        }
        return false;
    }
}
