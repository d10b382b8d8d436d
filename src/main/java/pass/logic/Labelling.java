package pass.logic;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import pass.model.Expr;
import pass.model.Formula;
import pass.model.Formula.Atom;
import pass.model.Formula.Compound;
import pass.model.Formula.Temporal;
import pass.model.GaveUpException;
import pass.model.Op;
import pass.model.Variable;

/**
 * Puts atoms in place of the state formulas in a path formula, for {@link Automata}. Where one is undecided, each of
 * its occurrences is taken in favour of the path formula, or each against it.
 */
final class Labelling implements Function<Atom, BitSet> {
    private final Function<Formula, Truth> truth;
    private final Map<BitSet, Expr> names = new HashMap<>();
    private final Map<Expr, BitSet> sets = new HashMap<>();
    private int undecided;

    Labelling(Function<Formula, Truth> truth) {
        this.truth = truth;
    }

    /** Whether the formulas so far were decided in all states. */
    boolean isDecided() {
        return undecided == 0;
    }

    @Override
    public BitSet apply(Atom atom) {
        return Objects.requireNonNull(sets.get(atom.expr()));
    }

    /** A formula that the most runs satisfy that can satisfy the given one, or the fewest. */
    Formula label(Formula path, boolean atMost) {
        int before = undecided;
        Formula result = path;
        boolean isMonotone = true;
        if (Formulas.isStateFormula(path)) {
            return atom(path, atMost);
        } else if (path instanceof Compound compound) {
            List<Formula> args = new ArrayList<>();
            for (Formula arg : compound.args()) {
                args.add(label(arg, atMost != (compound.op() == Op.NOT)));
            }
            result = new Compound(compound.op(), args, compound.type(), compound.span());
            isMonotone = compound.op() == Op.NOT || compound.op() == Op.AND || compound.op() == Op.OR;
        } else if (path instanceof Temporal temporal) {
            Formula left = temporal.left() == null ? null : label(temporal.left(), atMost);
            result = new Temporal(
                    temporal.operator(), left, label(temporal.right(), atMost), temporal.limits(), temporal.span());
            isMonotone = temporal.operator() != Temporal.Operator.WEAK_UNTIL
                    || temporal.limits().stream()
                            .allMatch(limit -> limit.relation().isUpperBound());
        }
        if (!isMonotone && undecided > before) {
            throw new GaveUpException("an inner threshold could not be decided");
        }
        return result;
    }

    private Atom atom(Formula formula, boolean atMost) {
        Truth where = truth.apply(formula);
        undecided += where.isDecided() ? 0 : 1;
        BitSet states = where.where(atMost);
        Expr name = formula instanceof Atom atom
                ? atom.expr()
                : names.computeIfAbsent(states, unused -> Variable.bool("#" + names.size()));
        sets.put(name, states);
        return new Atom(name, formula.span());
    }
}
