package pass.cli;

import java.util.Objects;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;
import pass.check.Answer;
import pass.check.Engine;
import pass.check.Listener.Round;
import pass.export.Decimals;
import pass.model.Bounds;
import pass.model.Formula;
import pass.model.Program;
import pass.model.Property;
import pass.model.Type;
import pass.syntax.Instance;

/** A property to check, and the best that is known of it so far. Safe from any thread. */
final class Task {
    static final String MEMORY_LIMIT = "the memory limit was reached";

    private final Point point;
    private final int index;
    /** Until the model is loaded at this point, the property is that of the point's sample. */
    private Property property;

    private boolean isLoaded;
    /** Not so where the answer is made of several queries, such as the two ends of a range over schedulers. */
    private boolean roundsEncloseAnswer;

    private Bounds bounds;
    /** The engine is {@code AUTO} until one has ended a round. */
    private Answer.Effort effort = new Answer.Effort(Engine.AUTO, 0, 0, 0);

    private long states;
    private @Nullable Round last;
    private double seconds;
    /** How long the attempt that has not yet come back has taken. */
    private DoubleSupplier running = () -> 0;

    private @Nullable Answer answer;
    private @Nullable Reasons reasons;

    /** {@code index} is that of the property among all that are given. */
    Task(Point point, int index) {
        this.point = point;
        this.index = index;
        property = point.sample().properties().get(index);
        bounds = trivialBounds(property);
    }

    /** Takes the model at this task's point. */
    synchronized void load(Instance instance) {
        property = instance.properties().get(index);
        if (!isLoaded) {
            isLoaded = true;
            bounds = trivialBounds(property);
            Formula.Operator query = query(property.formula());
            roundsEncloseAnswer = query != null
                    && (query.direction() != null || instance.program().kind() != Program.Kind.MDP);
        }
    }

    private static Bounds trivialBounds(Property property) {
        Formula.Operator query = query(property.formula());
        return query != null && query.measure() instanceof Formula.Measure.Probability
                ? new Bounds(0, 1)
                : new Bounds(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
    }

    /** The operator whose value the formula asks for, if there is one. */
    private static Formula.@Nullable Operator query(@Nullable Formula formula) {
        if (formula instanceof Formula.Filter filter) {
            boolean picksValue = filter.kind() == Formula.Filter.Kind.MIN || filter.kind() == Formula.Filter.Kind.MAX;
            return picksValue ? query(filter.operand()) : null;
        }
        return formula instanceof Formula.Operator operator ? operator : null;
    }

    Point point() {
        return point;
    }

    int index() {
        return index;
    }

    synchronized boolean hasBegun() {
        return isLoaded || answer != null;
    }

    /** Whether more memory might improve the recorded answer. */
    synchronized boolean lackedMemory() {
        String shortfall = answer == null ? null : Outcome.shortfall(answer);
        return shortfall != null && shortfall.contains(MEMORY_LIMIT);
    }

    synchronized Property property() {
        return property;
    }

    synchronized void hearStates(long states) {
        this.states = states;
    }

    synchronized void hear(Round round) {
        if (roundsEncloseAnswer) {
            bounds = bounds.intersect(round.bounds());
        }
        int refinements = round.engine() == Engine.ABSTRACTION ? round.number() - 1 : 0;
        effort = new Answer.Effort(round.engine(), round.states(), round.predicates(), refinements);
        states = round.states();
        last = round;
    }

    synchronized void begin(DoubleSupplier attemptSeconds) {
        running = attemptSeconds;
    }

    /** Takes the answer of an attempt, and keeps what earlier attempts proved if it has not converged. */
    synchronized void record(Answer next, double attemptSeconds) {
        seconds += attemptSeconds;
        running = () -> 0;
        answer = answer instanceof Answer.Value earlier
                        && next instanceof Answer.Value value
                        && value.shortfall() != null
                ? new Answer.Value(
                        value.bounds().intersect(earlier.bounds()), value.isRange(), value.shortfall(), value.effort())
                : next;
    }

    synchronized void add(Reasons found) {
        reasons = found;
    }

    synchronized @Nullable Reasons reasons() {
        return reasons;
    }

    synchronized double seconds() {
        return seconds + running.getAsDouble();
    }

    /** The recorded answer; without one, what the rounds so far have shown. */
    synchronized Answer answer(String reasonToStop) {
        return answer != null ? answer : soFar(reasonToStop);
    }

    synchronized Answer soFar(String reasonToStop) {
        Formula formula = property.formula();
        if (formula == null && isLoaded) {
            return new Answer.Failure(Failures.message(Objects.requireNonNull(property.fault()), false));
        }
        return formula != null && formula.type() == Type.BOOL
                ? new Answer.Verdict(null, null, reasonToStop, effort)
                : new Answer.Value(bounds, false, reasonToStop, effort);
    }

    synchronized String status() {
        return "round " + (last == null ? 1 : last.number() + 1) + ", " + Words.count(states, "state")
                + (last == null ? "" : ", bounds " + Decimals.interval(last.bounds()));
    }
}
