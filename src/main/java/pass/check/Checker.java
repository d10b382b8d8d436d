package pass.check;

import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import pass.logic.BuiltModel;
import pass.logic.Enumeration;
import pass.logic.Formulas;
import pass.logic.InitialValue;
import pass.logic.Term;
import pass.logic.Tightening;
import pass.model.Bounds;
import pass.model.Budget;
import pass.model.Direction;
import pass.model.Draw;
import pass.model.Formula;
import pass.model.Formula.Filter;
import pass.model.InputException;
import pass.model.Program;
import pass.model.Property;
import pass.model.Tolerance;
import pass.model.Type;
import pass.model.UndefinedException;
import pass.simulate.Estimate;
import pass.simulate.Simulation;

/** Checks properties of one program. */
public final class Checker {
    /** Arithmetic widens bounds, and a second try builds its model again, so the first asks for more. */
    private static final double HEADROOM = 1.0 / 8;

    private final Program program;
    private final Settings settings;
    private final Listener listener;
    private final Enumeration enumeration;
    private boolean hasReportedDeadlocks;

    public Checker(Program program, Settings settings, Listener listener) {
        this.program = program;
        this.settings = settings;
        this.listener = listener;
        enumeration = new Enumeration(program);
    }

    /** Running out of time or memory gives wider bounds, and faulty input a {@link Answer.Failure}. */
    public Answer check(Property property, Budget budget) {
        Formula formula = property.formula();
        try {
            if (formula == null) {
                throw Objects.requireNonNull(property.fault());
            }
            Program observed = Monitoring.withActions(program, formula);
            if (observed.variables().size() > program.variables().size()) {
                Checker checker = new Checker(observed, settings, listener);
                checker.hasReportedDeadlocks = hasReportedDeadlocks;
                Answer answer = checker.check(property, budget);
                hasReportedDeadlocks = checker.hasReportedDeadlocks;
                return answer;
            }
            if (settings.engine() == Engine.SIMULATION) {
                return simulate(formula, budget);
            }
            Draw.refuse(program);
            boolean spansSchedulers = Schedulers.spansAll(formula, program);
            Engines engines = new Engines(program, settings, listener, enumeration, budget);
            InitialTerms terms = new InitialTerms(program, engines);
            Answer answer = formula.type() == Type.BOOL
                    ? verdict(formula, terms, engines)
                    : value(formula, spansSchedulers, terms, engines);
            reportDeadlocks(engines.deadlockNote());
            return answer;
        } catch (InputException e) {
            return new Answer.Failure(String.valueOf(e.getMessage()));
        } catch (UndefinedException e) {
            InputException located =
                    new InputException(Objects.requireNonNull(formula).span(), String.valueOf(e.getMessage()));
            return new Answer.Failure(String.valueOf(located.getMessage()));
        }
    }

    /**
     * All reachable states with all their variables. Throws {@link InputException} for a faulty model, and {@link
     * pass.model.GaveUpException} if time or memory runs out.
     */
    public BuiltModel build(Budget budget) {
        Draw.refuse(program);
        BuiltModel model = enumeration.whole(budget, listener::exploring);
        reportDeadlocks(DeadlockNotes.of(model, program));
        return model;
    }

    /** Whether a check so far has met a deadlock, which in an abstraction need not be reachable. */
    public boolean hasMetDeadlock() {
        return hasReportedDeadlocks;
    }

    private Answer simulate(Formula formula, Budget budget) {
        Simulation simulation = new Simulation(
                program, formula, settings.simulation(), settings.tolerance(), budget.memoryBytes(), listener::sampled);
        Estimate estimate = simulation.estimate(budget);
        reportDeadlocks(simulation.hasMetDeadlock() ? DeadlockNotes.MET : null);
        return new Answer.Sampled(estimate, "simulation", settings.simulation().seed());
    }

    private Answer verdict(Formula formula, InitialTerms terms, Engines engines) {
        Term term = terms.end(Direction.MIN, formula);
        Bounds truth = term.at(0, settings.tolerance());
        Boolean holds = truth.width() > 0 ? null : truth.lower() == 1;
        return new Answer.Verdict(holds, compared(formula, term), engines.shortfall(holds != null), engines.effort());
    }

    /** The bounds on the value behind a property that is one threshold. */
    private static @Nullable Bounds compared(Formula formula, Term term) {
        Formula inner = Formulas.simplified(formula instanceof Filter filter ? filter.operand() : formula);
        if (!(inner instanceof Formula.Operator)) {
            return null;
        }
        return term instanceof EngineValue value
                ? value.compared()
                : term instanceof InitialValue value ? value.compared() : null;
    }

    private Answer value(Formula formula, boolean spansSchedulers, InitialTerms terms, Engines engines) {
        Tolerance tolerance = settings.tolerance();
        Filter range = formula instanceof Filter filter && filter.kind() == Filter.Kind.RANGE ? filter : null;
        boolean isOverInitial = range == null || Formulas.isInitial(range.states(), program);
        if (!spansSchedulers && isOverInitial) {
            if (terms.hasOneValue(formula)) {
                Bounds bounds = enclose(terms.end(Direction.MAX, formula), formula);
                return new Answer.Value(bounds, false, engines.shortfall(tolerance.isMetBy(bounds)), engines.effort());
            }
            Optional<Outcome> both = engines.range(range == null ? formula : range.operand());
            if (both.isPresent()) {
                return new Answer.Value(both.get().bounds(), true, both.get().shortfall(), engines.effort());
            }
        }
        Term least = terms.end(Direction.MIN, end(formula, Direction.MIN, spansSchedulers));
        Term greatest = terms.end(Direction.MAX, end(formula, Direction.MAX, spansSchedulers));
        Bounds low = enclose(least, formula);
        Bounds high = enclose(greatest, formula);
        String shortfall = engines.shortfall(tolerance.isMetBy(low) && tolerance.isMetBy(high));
        return new Answer.Value(low.hull(high), true, shortfall, engines.effort());
    }

    /** One end of a range over schedulers, or over the states of a filter. */
    private static Formula end(Formula formula, Direction end, boolean spansSchedulers) {
        Formula directed = spansSchedulers ? Schedulers.directed(formula, end) : formula;
        if (directed instanceof Filter filter && filter.kind() == Filter.Kind.RANGE) {
            Filter.Kind kind = end == Direction.MIN ? Filter.Kind.MIN : Filter.Kind.MAX;
            return new Filter(kind, filter.operand(), filter.states(), filter.type(), filter.span());
        }
        return directed;
    }

    private Bounds enclose(Term term, Formula formula) {
        if (formula instanceof Formula.Compound) {
            term.at(0, settings.tolerance().scaled(HEADROOM));
        }
        return Tightening.enclose(term, 0, settings.tolerance());
    }

    private void reportDeadlocks(@Nullable String note) {
        if (note != null && !hasReportedDeadlocks) {
            hasReportedDeadlocks = true;
            listener.note(note);
        }
    }
}
