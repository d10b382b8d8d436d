package pass.explain;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import pass.check.Monitoring;
import pass.logic.Formulas;
import pass.logic.Queries;
import pass.ltl.Monitors;
import pass.model.Budget;
import pass.model.Direction;
import pass.model.Formula;
import pass.model.Formula.Filter;
import pass.model.Formula.Measure;
import pass.model.Formula.Operator;
import pass.model.Formula.Threshold;
import pass.model.Program;
import pass.model.Query;

/**
 * A property that is one query in the initial states.
 *
 * @param program the user's, or the same with monitors
 * @param ends the ends of the initial states' values that it asks for; the last is the one to explain
 * @param spansSchedulers whether it asks for the range over schedulers, of which the query is the maximum
 */
record Inquiry(
        Program program,
        Query query,
        List<Direction> ends,
        @Nullable Threshold threshold,
        boolean spansSchedulers) {

    private record Reduced(Program program, Query query) {}

    /** Empty unless the query is on the program itself. */
    static Optional<Inquiry> memoryless(Formula formula, Program program) {
        return asksAboutActions(formula, program)
                ? Optional.empty()
                : of(formula, program, operator -> plain(operator, program));
    }

    /** With monitors where the formula needs them. */
    static Optional<Inquiry> of(Formula formula, Program program, Budget budget) {
        Program observed = Monitoring.withActions(program, formula);
        return of(
                formula,
                program,
                operator -> plain(operator, observed).or(() -> monitored(operator, observed, budget)));
    }

    static boolean asksAboutActions(Formula formula, Program program) {
        return Monitoring.withActions(program, formula).variables().size()
                > program.variables().size();
    }

    private static Optional<Reduced> plain(Operator operator, Program program) {
        return Queries.of(operator, program.kind()).map(query -> new Reduced(program, query));
    }

    private static Optional<Reduced> monitored(Operator operator, Program program, Budget budget) {
        Measure.RewardUntil until = operator.measure() instanceof Measure.RewardUntil measure ? measure : null;
        if (until == null && !(operator.measure() instanceof Measure.Probability)) {
            return Optional.empty();
        }
        Formula path = Formulas.parts(operator).get(0);
        return Monitors.of(program, path, until == null ? null : until.rewards(), operator.span(), budget)
                .map(with ->
                        new Reduced(with.program(), with.query(Formulas.direction(operator), operator.opponents())));
    }

    private static Optional<Inquiry> of(
            Formula formula, Program program, Function<Operator, Optional<Reduced>> reduce) {
        if (!(formula instanceof Filter filter)) {
            return at(null, formula, reduce);
        } else if (!Formulas.isInitial(filter.states(), program)) {
            return Optional.empty();
        }
        return switch (filter.kind()) {
            case MIN, FORALL -> at(Direction.MIN, filter.operand(), reduce);
            case MAX, EXISTS -> at(Direction.MAX, filter.operand(), reduce);
            case RANGE, STATE -> at(null, filter.operand(), reduce);
            default -> Optional.empty();
        };
    }

    private static Optional<Inquiry> at(
            @Nullable Direction end, Formula formula, Function<Operator, Optional<Reduced>> reduce) {
        if (!(Formulas.simplified(formula) instanceof Operator operator)) {
            return Optional.empty();
        }
        Threshold threshold = operator.threshold();
        return reduce.apply(operator).map(reduced -> {
            Direction direction = reduced.query().direction();
            List<Direction> ends = end == null && threshold == null
                    ? List.of(direction.opposite(), direction)
                    : List.of(Formulas.valueEnd(end == null ? Direction.MIN : end, threshold));
            boolean spans =
                    reduced.program().kind() == Program.Kind.MDP && operator.direction() == null && threshold == null;
            return new Inquiry(reduced.program(), reduced.query(), ends, threshold, spans);
        });
    }

    Direction end() {
        return ends.get(ends.size() - 1);
    }

    /** The same for the end to explain alone. */
    Inquiry narrowed() {
        return new Inquiry(program, query, List.of(end()), threshold, spansSchedulers);
    }
}
