package pass.abstraction;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import pass.explore.StateLayout;
import pass.explore.StateLayout.Field;
import pass.model.Expr;
import pass.model.Variable;

/** How the abstract states of one precision are packed, and who answers questions about them. */
record Encoding(Problem problem, Precision precision, Quotient quotient, StateLayout layout, Oracle oracle) {
    /** Where an answer goes: the field gets the cell's number plus {@code offset}. */
    record Slot(Question question, Field field, long offset) {
        int cell(long[] state) {
            return (int) (field.get(state, 0) - offset);
        }
    }

    static Encoding of(Problem problem, Precision precision, Oracle oracle) {
        Quotient quotient = new Quotient(problem, precision);
        return new Encoding(
                problem, precision, quotient, new StateLayout(quotient.program().variables()), oracle);
    }

    boolean isExact(Variable variable) {
        return precision.exact().contains(variable);
    }

    boolean isUnknown(Variable variable) {
        return !isExact(variable);
    }

    /** For each term, where its own cell is. Simple terms come first, as their cells help to evaluate the others. */
    List<Slot> terms() {
        return precision.terms().keySet().stream()
                .sorted(Comparator.comparingLong(term -> term instanceof Expr.Apply apply ? apply.size() : 0))
                .map(term -> termSlot(term, term))
                .toList();
    }

    /** For a term that takes on a value. */
    Slot termSlot(Expr term, Expr value) {
        return new Slot(new Question(value, precision.partition(term)), layout.field(quotient.cell(term)), 0);
    }

    /** For an enumerable exact variable that takes on a value. */
    Slot variableSlot(Variable variable, Expr value) {
        Variable.Range range = Objects.requireNonNull(variable.range());
        return new Slot(new Question(value, oracle.eachValue(range)), layout.field(variable), range.low());
    }
}
