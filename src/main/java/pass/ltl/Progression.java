package pass.ltl;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import pass.ltl.Ltl.Kind;
import pass.model.Budget;

/**
 * The automaton whose state is what remains to be satisfied. It decides a co-safe formula by reaching {@link #ACCEPT},
 * and a safety formula by avoiding {@link #REJECT}.
 */
final class Progression extends Automaton<Obligation> {
    final Terms terms;
    /** The atoms that hold, by letter. The list may grow. */
    final List<BitSet> letters;

    private final Budget budget;
    private final Map<Ltl, Obligation> obligations = new HashMap<>();

    Progression(Terms terms, List<BitSet> letters, Budget budget) {
        super(Obligation.MET, Obligation.BROKEN);
        this.terms = terms;
        this.letters = letters;
        this.budget = budget;
    }

    int start(Ltl formula) {
        return state(obligation(formula));
    }

    Ltl formula(int state) {
        return meaning(state).formula(terms);
    }

    @Override
    Obligation after(Obligation obligation, int letter) {
        BitSet holding = letters.get(letter);
        Map<Ltl, Ltl> done = new HashMap<>();
        Obligation any = Obligation.BROKEN;
        for (List<Ltl> alternative : obligation.alternatives()) {
            Obligation all = Obligation.MET;
            for (Ltl leaf : alternative) {
                all = all.and(obligation(after(leaf, holding, done)), budget);
            }
            any = any.or(all, budget);
        }
        return any;
    }

    private Ltl after(Ltl formula, BitSet holding, Map<Ltl, Ltl> done) {
        Ltl rest = formula.isAboutLimit ? formula : done.get(formula);
        if (rest != null) {
            return rest;
        }
        rest = switch (formula.kind) {
            case TRUE, STEP -> terms.yes;
            case FALSE -> terms.no;
            case ATOM, NOT_ATOM -> terms.constant(holding.get((int) formula.number) == (formula.kind == Kind.ATOM));
            case AND, OR ->
                terms.with(
                        formula,
                        formula.args.stream()
                                .map(arg -> after(arg, holding, done))
                                .toList());
            case NEXT -> terms.next(formula.number - 1, formula.left());
            case UNTIL, WEAK_UNTIL ->
                terms.or(
                        after(formula.right(), holding, done),
                        terms.and(after(formula.left(), holding, done), postponed(formula)));
        };
        done.put(formula, rest);
        return rest;
    }

    private Ltl postponed(Ltl until) {
        boolean isWeak = until.kind == Kind.WEAK_UNTIL;
        if (until.number == Ltl.UNBOUNDED) {
            return until;
        }
        return until.number == 0
                ? terms.constant(isWeak)
                : terms.until(isWeak, until.left(), until.right(), until.number - 1);
    }

    private Obligation obligation(Ltl formula) {
        if (formula.isTrue() || formula.isFalse()) {
            return formula.isTrue() ? Obligation.MET : Obligation.BROKEN;
        } else if (formula.isAboutLimit || (formula.kind != Kind.AND && formula.kind != Kind.OR)) {
            return Obligation.of(formula);
        }
        Obligation whole = obligations.get(formula);
        if (whole == null) {
            whole = obligation(formula.left());
            for (Ltl arg : formula.args.subList(1, formula.args.size())) {
                whole = formula.kind == Kind.AND
                        ? whole.and(obligation(arg), budget)
                        : whole.or(obligation(arg), budget);
            }
            obligations.put(formula, whole);
        }
        return whole;
    }
}
