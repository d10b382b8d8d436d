package pass.cli;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import pass.check.Answer;
import pass.check.Engine;
import pass.check.Listener.Round;
import pass.model.Bounds;
import pass.model.Formula;
import pass.model.Property;
import pass.model.Type;

/** A property to check, and the best that is known of it so far. Safe from any thread. */
final class Task {
    private final Property property;
    private Bounds bounds;
    /** The engine is {@code AUTO} until one has ended a round. */
    private Answer.Effort effort = new Answer.Effort(Engine.AUTO, 0, 0, 0);

    private long states;
    private int rounds;
    private double seconds;
    private @Nullable Answer answer;

    Task(Property property) {
        this.property = property;
        this.bounds = isProbability(property.formula())
                ? new Bounds(0, 1)
                : new Bounds(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
    }

    private static boolean isProbability(@Nullable Formula formula) {
        if (formula instanceof Formula.Filter filter) {
            return (filter.kind() == Formula.Filter.Kind.MIN || filter.kind() == Formula.Filter.Kind.MAX)
                    && isProbability(filter.operand());
        }
        return formula instanceof Formula.Operator operator
                && operator.measure() instanceof Formula.Measure.Probability;
    }

    Property property() {
        return property;
    }

    synchronized void hearStates(long states) {
        this.states = states;
    }

    synchronized void hear(Round round) {
        bounds = bounds.intersect(round.bounds());
        effort = new Answer.Effort(round.engine(), round.states(), round.predicates(), Math.max(0, round.number() - 1));
        states = round.states();
        rounds++;
    }

    /** Takes the answer of an attempt, and keeps what earlier attempts proved. */
    synchronized void record(Answer next, double attemptSeconds) {
        seconds += attemptSeconds;
        answer = answer instanceof Answer.Value earlier && next instanceof Answer.Value value
                ? new Answer.Value(
                        value.bounds().intersect(earlier.bounds()), value.isRange(), value.shortfall(), value.effort())
                : next;
    }

    synchronized double seconds() {
        return seconds;
    }

    /** The recorded answer; without one, what the rounds so far have shown. */
    synchronized Answer answer(String reasonToStop) {
        return answer != null ? answer : soFar(reasonToStop);
    }

    synchronized Answer soFar(String reasonToStop) {
        Formula formula = property.formula();
        if (formula == null) {
            return new Answer.Failure(Failures.message(Objects.requireNonNull(property.fault()), false));
        }
        return formula.type() == Type.BOOL
                ? new Answer.Verdict(null, null, reasonToStop, effort)
                : new Answer.Value(bounds, false, reasonToStop, effort);
    }

    synchronized String status() {
        return "round " + (rounds + 1) + ", " + Words.count(states, "state")
                + (rounds == 0 ? "" : ", bounds " + Decimals.interval(bounds));
    }
}
