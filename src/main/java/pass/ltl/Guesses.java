package pass.ltl;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import pass.ltl.Ltl.Kind;
import pass.model.Budget;

/**
 * The guesses that are worth checking on words in which some atoms never change.
 *
 * <p>This is the master theorem of Esparza, Křetínský and Sickert (2018). Guess which untils hold infinitely often,
 * and which weak untils hold from some point on. Given the first set, every formula becomes a safety formula; given the
 * second, a co-safe one. A word satisfies a formula exactly if, for some guess, from some point on the obligation and
 * each guessed weak until hold in their safety forms, and each guessed until's co-safe form holds infinitely often.
 */
final class Guesses {
    private static final int MOST_GUESSES = 1 << 14;

    private final Progression progression;
    private final Terms terms;
    private final Budget budget;
    private final UnaryOperator<Ltl> withConstants;
    /** Any of the obligations from which a guess is made. */
    private final Ltl obligations;

    private final Map<List<Set<Ltl>>, Guess> made = new HashMap<>();

    /** What an end component shows: the progression's states, and the atoms that hold in all and in some states. */
    record Setting(BitSet modes, BitSet always, BitSet sometimes) {}

    Guesses(Progression progression, Setting setting, Budget budget) {
        this.progression = progression;
        this.terms = progression.terms;
        this.budget = budget;
        withConstants = terms.rewriting((formula, args) -> {
            int atom = (int) formula.number;
            return formula.isLiteral() && setting.always.get(atom) == setting.sometimes.get(atom)
                    ? terms.constant(setting.always.get(atom) == (formula.kind == Kind.ATOM))
                    : terms.with(formula, args);
        });
        obligations = terms.junction(
                false, setting.modes.stream().mapToObj(progression::formula).toList());
    }

    /** Whether some guess passes the check. None is checked where the constants decide. */
    boolean anyPasses(Predicate<Guess> check) {
        Ltl simplified = withConstants.apply(obligations);
        if (simplified.isTrue() || simplified.isFalse()) {
            return simplified.isTrue();
        }
        // An until that no weak until renews is fulfilled once and for all: the progression sees to it.
        NavigableSet<Ltl> weak = endless(Kind.WEAK_UNTIL, Set.of(obligations));
        return anySubset(
                endless(Kind.UNTIL, weak),
                often -> !toSafety(often).apply(obligations).isFalse(),
                often -> anySubset(
                        endless(Kind.WEAK_UNTIL, often),
                        lasting -> !recurring(often, lasting).contains(terms.no),
                        lasting -> check.test(guess(often, lasting))));
    }

    private Guess guess(Set<Ltl> often, Set<Ltl> lasting) {
        if (made.size() == MOST_GUESSES) {
            made.clear();
        }
        return made.computeIfAbsent(List.of(Set.copyOf(often), Set.copyOf(lasting)), key -> {
            UnaryOperator<Ltl> toSafety = toSafety(key.get(0));
            Ltl lasts = terms.always(toSafety.apply(terms.junction(true, lasting)));
            return new Guess(
                    progression, formula -> terms.and(toSafety.apply(formula), lasts), recurring(often, lasting));
        });
    }

    private UnaryOperator<Ltl> toSafety(Set<Ltl> often) {
        UnaryOperator<Ltl> weakened = terms.rewriting((formula, args) -> {
            if (!formula.isEndless(Kind.UNTIL)) {
                return terms.with(formula, args);
            } else if (formula.isEventuallyAlways()) {
                // Late enough, F G says the same as G: there is nothing to guess.
                return args.get(1);
            }
            return often.contains(formula) ? terms.until(true, args.get(0), args.get(1), Ltl.UNBOUNDED) : terms.no;
        });
        return formula -> withConstants.apply(weakened.apply(formula));
    }

    private List<Ltl> recurring(Set<Ltl> often, Set<Ltl> lasting) {
        UnaryOperator<Ltl> strengthened = terms.rewriting((formula, args) -> {
            if (!formula.isEndless(Kind.WEAK_UNTIL)) {
                return terms.with(formula, args);
            }
            return lasting.contains(formula) ? terms.yes : terms.until(false, args.get(0), args.get(1), Ltl.UNBOUNDED);
        });
        NavigableSet<Ltl> recurring = new TreeSet<>();
        for (Ltl until : often) {
            // An until holds infinitely often exactly if its right side does.
            recurring.add(withConstants.apply(strengthened.apply(until.right())));
        }
        recurring.remove(terms.yes);
        return List.copyOf(recurring);
    }

    /** Tries subsets, large ones first. What {@code isViable} denies of a set, it must deny of its subsets. */
    private boolean anySubset(NavigableSet<Ltl> all, Predicate<Set<Ltl>> isViable, Predicate<Set<Ltl>> passes) {
        all.removeIf(formula -> withConstants.apply(formula).isFalse());
        List<Ltl> optional = new ArrayList<>(all);
        optional.removeIf(formula -> withConstants.apply(formula).isTrue());
        return anySubset(all, optional, isViable, passes);
    }

    private boolean anySubset(
            Set<Ltl> set, List<Ltl> optional, Predicate<Set<Ltl>> isViable, Predicate<Set<Ltl>> passes) {
        budget.check();
        if (!isViable.test(set)) {
            return false;
        }
        boolean found = passes.test(set);
        for (int i = 0; i < optional.size() && !found; i++) {
            set.remove(optional.get(i));
            found = anySubset(set, optional.subList(i + 1, optional.size()), isViable, passes);
            set.add(optional.get(i));
        }
        return found;
    }

    /** The unbounded untils of one kind in some formulas, but for F G. */
    private static NavigableSet<Ltl> endless(Kind kind, Set<Ltl> roots) {
        NavigableSet<Ltl> found = Ltl.parts(roots, outer -> true);
        found.removeIf(part -> !part.isEndless(kind) || part.isEventuallyAlways());
        return found;
    }
}
