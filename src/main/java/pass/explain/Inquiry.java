package pass.explain;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import pass.logic.Formulas;
import pass.logic.Queries;
import pass.model.Direction;
import pass.model.Expr;
import pass.model.Formula;
import pass.model.Formula.Filter;
import pass.model.Formula.Operator;
import pass.model.Formula.Threshold;
import pass.model.Program;
import pass.model.Query;

/**
 * A property that is one query in the initial states.
 *
 * @param ends the ends of the initial states' values that it asks for; the last is the one to explain
 * @param spansSchedulers whether it asks for the range over schedulers, of which the query is the maximum
 */
record Inquiry(Query query, List<Direction> ends, @Nullable Threshold threshold, boolean spansSchedulers) {
    static Optional<Inquiry> of(Formula formula, Program program) {
        if (!(formula instanceof Filter filter)) {
            return of(formula, null, program);
        } else if (!Formulas.isInitial(filter.states(), program)) {
            return Optional.empty();
        }
        return switch (filter.kind()) {
            case MIN, FORALL -> of(filter.operand(), Direction.MIN, program);
            case MAX, EXISTS -> of(filter.operand(), Direction.MAX, program);
            case RANGE, STATE -> of(filter.operand(), null, program);
            default -> Optional.empty();
        };
    }

    private static Optional<Inquiry> of(Formula formula, @Nullable Direction end, Program program) {
        if (!(Formulas.simplified(formula) instanceof Operator operator)) {
            return Optional.empty();
        }
        Threshold threshold = operator.threshold();
        boolean spans = program.kind() == Program.Kind.MDP && operator.direction() == null && threshold == null;
        return Queries.of(operator, program.kind()).filter(query -> isOver(program, query.stay()) && isOver(program, query.goal())).map(query -> {
            List<Direction> ends = end == null && threshold == null
                    ? List.of(query.direction().opposite(), query.direction())
                    : List.of(Formulas.valueEnd(end == null ? Direction.MIN : end, threshold));
            return new Inquiry(query, ends, threshold, spans);
        });
    }

    /** Not so if it asks about the last action, which no variable of the program remembers. */
    static boolean isOver(Program program, Expr condition) {
        return Set.copyOf(program.variables()).containsAll(condition.variables());
    }

    Direction end() {
        return ends.get(ends.size() - 1);
    }

    /** The same for one end alone. */
    Inquiry at(Direction end) {
        return new Inquiry(query, List.of(end), threshold, spansSchedulers);
    }
}
