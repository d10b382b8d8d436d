package pass.ltl;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Map;
import org.apache.commons.numbers.fraction.BigFraction;
import pass.check.Answer;
import pass.check.Checker;
import pass.check.Engine;
import pass.check.Listener;
import pass.check.Settings;
import pass.model.Budget;
import pass.model.Rational;
import pass.model.Tolerance;
import pass.syntax.Inputs;
import pass.syntax.Instance;
import pass.syntax.Source;

/** Checks properties of a model's text with one engine. */
record Checks(String model, Engine engine) {
    Answer answer(String property, Listener listener) {
        Instance instance = Inputs.parse(
                        List.of(new Source("m.prism", model)), List.of(new Source("p.props", property)))
                .instantiate(Map.of());
        return new Checker(instance.program(), Settings.DEFAULT.withEngine(engine), listener)
                .check(
                        instance.properties().get(0),
                        new Budget(60, Runtime.getRuntime().maxMemory(), 1));
    }

    Answer answer(String property) {
        return answer(property, Listener.SILENT);
    }

    void value(String property, BigFraction expected) {
        Answer answer = answer(property);
        String context = describe(property, expected, answer);
        Answer.Value value = assertInstanceOf(Answer.Value.class, answer, context);
        Rational exact = Rational.of(expected.getNumerator(), expected.getDenominator());
        assertNull(value.shortfall(), context);
        assertTrue(Tolerance.DEFAULT.isMetBy(value.bounds()), context);
        assertTrue(
                value.bounds().lower() <= exact.roundDown()
                        && exact.roundUp() <= value.bounds().upper(),
                context);
    }

    void verdict(String property, boolean expected) {
        Answer answer = answer(property);
        String context = describe(property, expected, answer);
        assertEquals(
                expected,
                assertInstanceOf(Answer.Verdict.class, answer, context).holds(),
                context);
    }

    String failure(String property) {
        return assertInstanceOf(Answer.Failure.class, answer(property), property)
                .message();
    }

    private String describe(String property, Object expected, Answer answer) {
        return model + property + "\n" + engine + " gave " + answer + ", not " + expected;
    }
}
