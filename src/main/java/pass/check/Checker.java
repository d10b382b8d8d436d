package pass.check;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import pass.explore.InitialStates;
import pass.model.Bounds;
import pass.model.Budget;
import pass.model.Direction;
import pass.model.Formula;
import pass.model.InputException;
import pass.model.Program;
import pass.model.Property;
import pass.model.Query;
import pass.model.UndefinedException;
import pass.refine.Demand;

/** Checks properties of one program. */
public final class Checker {
    private final Program program;
    private final Settings settings;
    private final Listener listener;
    private boolean hasReportedDeadlocks;

    public Checker(Program program, Settings settings, Listener listener) {
        this.program = program;
        this.settings = settings;
        this.listener = listener;
    }

    /** Running out of time or memory gives wider bounds, and faulty input a {@link Answer.Failure}. */
    public Answer check(Property property, Budget budget) {
        Formula formula = property.formula();
        try {
            if (formula == null) {
                throw Objects.requireNonNull(property.fault());
            }
            return answer(Reduction.of(formula, program).orElseThrow(() -> unsupported(formula)), budget);
        } catch (InputException e) {
            return new Answer.Failure(String.valueOf(e.getMessage()));
        } catch (UndefinedException e) {
            InputException located = new InputException(Objects.requireNonNull(formula).span(), String.valueOf(e.getMessage()));
            return new Answer.Failure(String.valueOf(located.getMessage()));
        }
    }

    private static InputException unsupported(Formula formula) {
        return new InputException(
                formula.span(),
                "this kind of property cannot be checked yet",
                "hint: pass checks P with an unbounded F, G, U, W or R, and R and T with F, in the initial states");
    }

    private Answer answer(Reduction reduction, Budget budget) {
        List<Query> queries = reduction.queries();
        boolean spansStates = reduction.end() == null && hasSeveralInitialStates();
        List<Outcome> outcomes = new ArrayList<>();
        for (Query query : queries) {
            List<Direction> ends = reduction.end() != null
                    ? List.of(reduction.end())
                    : spansStates && queries.size() == 1 ? List.of(Direction.MIN, Direction.MAX) : List.of(query.direction());
            Demand demand = new Demand(ends, settings.tolerance(), reduction.threshold());
            Budget part = budget.part(1.0 / (queries.size() - outcomes.size()));
            outcomes.add(new Portfolio(program, query, demand, settings, part, listener).run());
        }
        Outcome first = outcomes.get(0);
        Outcome last = outcomes.get(outcomes.size() - 1);
        reportDeadlocks(last);
        String shortfall = first.shortfall() != null ? first.shortfall() : last.shortfall();
        Bounds bounds = first.bounds().hull(last.bounds());
        return reduction.threshold() != null
                ? new Answer.Verdict(first.verdict(), bounds, shortfall, last.effort())
                : new Answer.Value(bounds, spansStates || queries.size() > 1, shortfall, last.effort());
    }

    private boolean hasSeveralInitialStates() {
        return InitialStates.enumerate(program.variables(), program.init().expr(), 1, Budget.unlimited()).isEmpty();
    }

    private void reportDeadlocks(Outcome outcome) {
        if (outcome.deadlocks() > 0 && !hasReportedDeadlocks) {
            hasReportedDeadlocks = true;
            String states = outcome.effort().engine() == Engine.ABSTRACTION ? "abstract state" : "state";
            listener.note("Deadlocks in " + outcome.deadlocks() + " " + states + (outcome.deadlocks() == 1 ? "" : "s")
                    + " got a self-loop and the label \"deadlock\".");
        }
    }
}
