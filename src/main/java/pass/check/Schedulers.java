package pass.check;

import pass.logic.Formulas;
import pass.model.Direction;
import pass.model.Formula;
import pass.model.Formula.Filter;
import pass.model.Formula.Operator;
import pass.model.InputException;
import pass.model.Program;

/** On an MDP, a query without min or max stands for the range over all schedulers. */
final class Schedulers {
    private Schedulers() {}

    /** Whether the property is such a query, or a filter of one. Throws {@link InputException} for one further in. */
    static boolean spansAll(Formula property, Program program) {
        if (program.kind() != Program.Kind.MDP) {
            return false;
        } else if (property instanceof Filter filter && keepsOrder(filter)) {
            requireDirections(filter.states());
            return spansAll(filter.operand(), program);
        }
        Formulas.parts(property).forEach(Schedulers::requireDirections);
        return isOpen(property);
    }

    /** One end of a property that {@link #spansAll}. */
    static Formula directed(Formula property, Direction direction) {
        if (property instanceof Filter filter) {
            return new Filter(
                    filter.kind(),
                    directed(filter.operand(), direction),
                    filter.states(),
                    filter.type(),
                    filter.span());
        }
        return new Operator(((Operator) property).measure(), direction, null, property.span());
    }

    private static boolean keepsOrder(Filter filter) {
        return switch (filter.kind()) {
            case MIN, MAX, SUM, AVG, FIRST, RANGE, STATE -> true;
            case ARGMIN, ARGMAX, COUNT, FORALL, EXISTS, PRINT, PRINTALL -> false;
        };
    }

    private static boolean isOpen(Formula formula) {
        return formula instanceof Operator operator && operator.direction() == null && operator.threshold() == null;
    }

    private static void requireDirections(Formula formula) {
        if (isOpen(formula)) {
            throw new InputException(
                    formula.span(),
                    "this value depends on the scheduler, so it needs min or max here",
                    "hint: write Pmin=? or Pmax=?, and likewise for R, S and T");
        }
        Formulas.parts(formula).forEach(Schedulers::requireDirections);
    }
}
