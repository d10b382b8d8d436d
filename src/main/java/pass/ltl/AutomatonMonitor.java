package pass.ltl;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import pass.ltl.Ltl.Kind;
import pass.model.Budget;
import pass.model.Command;
import pass.model.Expr;
import pass.model.Exprs;
import pass.model.Variable;

/** Keeps in a variable the state of a {@link Progression} before it reads the current state's letter. */
final class AutomatonMonitor {
    private static final int MOST_ATOMS_AT_ONCE = 12;
    private static final int MOST_STATES = 1 << 10;
    private static final int MOST_TRANSITIONS = 1 << 16;

    private final PathFormula formula;
    private final List<BitSet> letters = new ArrayList<>();
    private final Progression progression;
    /** For each value of the variable, the conditions under which it leads to each state of the progression. */
    private final List<Map<Integer, Expr>> transitions = new ArrayList<>();

    private final Variable variable;
    private final int start;

    /** Throws {@link pass.model.GaveUpException} if the automaton is too large to write out. */
    AutomatonMonitor(PathFormula formula, Budget budget) {
        this.formula = formula;
        progression = new Progression(formula.terms, letters, budget);
        start = progression.start(formula.holds);
        for (int state = start;
                state == start || (!Automaton.isFinal(start) && state < progression.states());
                state++) {
            List<Integer> atoms = List.copyOf(atomsRead(progression.formula(state)));
            if (atoms.size() > MOST_ATOMS_AT_ONCE
                    || progression.states() > MOST_STATES
                    || letters.size() > MOST_TRANSITIONS) {
                throw Obligation.tooLarge();
            }
            transitions.add(split(state, atoms, new BitSet()));
        }
        variable = Variable.bounded("#automaton", 0, transitions.size() - 1);
    }

    /** Where the automaton goes to a state on reading the current letter. */
    Expr reaching(int target) {
        List<Expr> ways = new ArrayList<>();
        for (int value = 0; value < transitions.size(); value++) {
            ways.add(Exprs.and(is(value), transitions.get(value).getOrDefault(target, Exprs.FALSE)));
        }
        return Exprs.or(ways);
    }

    /** Has no command where the automaton accepts or rejects: the query ends the run there. */
    void addTo(Observed observed) {
        List<Command> commands = new ArrayList<>();
        List<Expr> changes = new ArrayList<>();
        for (int value = 0; value < transitions.size(); value++) {
            for (Map.Entry<Integer, Expr> transition : transitions.get(value).entrySet()) {
                if (!Automaton.isFinal(transition.getKey())) {
                    Expr guard = Exprs.and(is(value), transition.getValue());
                    int next = transition.getKey() - start;
                    commands.add(observed.command(guard, variable, Exprs.of(next)));
                    changes.add(next == value ? Exprs.FALSE : guard);
                }
            }
        }
        observed.track(variable);
        observed.observe(action -> commands);
        observed.idleWhile(Exprs.or(changes));
    }

    private Expr is(int value) {
        return Exprs.eq(variable, Exprs.of(value));
    }

    /** The transitions of a state, among the letters that agree with {@code holding} outside the {@code open} atoms. */
    private Map<Integer, Expr> split(int state, List<Integer> open, BitSet holding) {
        if (open.isEmpty()) {
            letters.add(holding);
            return Map.of(
                    progression.state(progression.after(progression.meaning(state), letters.size() - 1)), Exprs.TRUE);
        }
        BitSet more = (BitSet) holding.clone();
        more.set(open.get(0));
        Map<Integer, Expr> with = split(state, open.subList(1, open.size()), more);
        Map<Integer, Expr> without = split(state, open.subList(1, open.size()), holding);
        Map<Integer, Expr> both = new TreeMap<>(with);
        both.putAll(without);
        Expr atom = formula.atoms.get(open.get(0)).expr();
        both.replaceAll((target, unused) ->
                choice(atom, with.getOrDefault(target, Exprs.FALSE), without.getOrDefault(target, Exprs.FALSE)));
        return both;
    }

    private static Expr choice(Expr condition, Expr then, Expr otherwise) {
        return then.equals(otherwise)
                ? then
                : Exprs.or(Exprs.and(condition, then), Exprs.and(Exprs.not(condition), otherwise));
    }

    /** The atoms that are not under a NEXT. */
    private static NavigableSet<Integer> atomsRead(Ltl root) {
        NavigableSet<Integer> atoms = new TreeSet<>();
        for (Ltl part : Ltl.parts(Set.of(root), outer -> outer.kind != Kind.NEXT)) {
            if (part.isLiteral()) {
                atoms.add((int) part.number);
            }
        }
        return atoms;
    }
}
