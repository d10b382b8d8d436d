package pass.cli;

import java.util.Objects;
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

/** A property to check, and the best that is known of it so far. Safe from any thread. */
final class Task {
    private final Property property;
    /** Not so where the answer is made of several queries, such as the two ends of a range over schedulers. */
    private final boolean roundsEncloseAnswer;

    private Bounds bounds;
    /** The engine is {@code AUTO} until one has ended a round. */
    private Answer.Effort effort = new Answer.Effort(Engine.AUTO, 0, 0, 0);

    private long states;
    private @Nullable Round last;
    private double seconds;
    private @Nullable Answer answer;
    private @Nullable Reasons reasons;

    Task(Property property, Program.Kind kind) {
        this.property = property;
        Formula.Operator query = query(property.formula());
        roundsEncloseAnswer = query != null && (query.direction() != null || kind != Program.Kind.MDP);
        bounds = query != null && query.measure() instanceof Formula.Measure.Probability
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

    Property property() {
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

    /** Takes the answer of an attempt, and keeps what earlier attempts proved. */
    synchronized void record(Answer next, double attemptSeconds) {
        seconds += attemptSeconds;
        answer = answer instanceof Answer.Value earlier && next instanceof Answer.Value value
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
        return "round " + (last == null ? 1 : last.number() + 1) + ", " + Words.count(states, "state")
                + (last == null ? "" : ", bounds " + Decimals.interval(last.bounds()));
    }
}
