package pass.simulate;

import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import pass.check.Answer;
import pass.check.Checker;
import pass.check.Engine;
import pass.check.Listener;
import pass.check.Settings;
import pass.model.Bounds;
import pass.model.Budget;
import pass.model.Tolerance;
import pass.syntax.Inputs;
import pass.syntax.Instance;
import pass.syntax.Source;

/** Checks properties of a model's text by simulation, and by the explicit engine to compare with. */
record Sampling(String model, double width, SimulationOptions options) {
    Sampling(String model) {
        this(model, 0.04, new SimulationOptions(0.9999, 1, null, null));
    }

    Sampling with(@Nullable Long runs, @Nullable Long steps) {
        return new Sampling(model, width, new SimulationOptions(options.confidence(), options.seed(), runs, steps));
    }

    static Budget budget(int threads) {
        return new Budget(120, 1L << 28, threads);
    }

    Instance load(String property) {
        return Inputs.parse(List.of(new Source("m.pass", model)), List.of(new Source("p.props", property)))
                .instantiate(Map.of());
    }

    Settings settings() {
        return Settings.DEFAULT
                .withEngine(Engine.SIMULATION)
                .withTolerance(new Tolerance(width, 0))
                .withSimulation(options);
    }

    Answer answer(String property, Settings settings, Listener listener, Budget budget) {
        Instance instance = load(property);
        return new Checker(instance.program(), settings, listener)
                .check(instance.properties().get(0), budget);
    }

    Answer answer(String property, int threads) {
        return answer(property, settings(), Listener.SILENT, budget(threads));
    }

    Answer exactly(String property) {
        return answer(property, Settings.DEFAULT.withEngine(Engine.EXPLICIT), Listener.SILENT, budget(1));
    }

    static Estimate estimateOf(Answer answer) {
        return assertInstanceOf(Answer.Sampled.class, answer, answer::toString).estimate();
    }

    Estimate estimate(String property) {
        return estimateOf(answer(property, 1));
    }

    Decision decision(String property) {
        return Objects.requireNonNull(estimate(property).decision());
    }

    String failure(String property) {
        return assertInstanceOf(Answer.Failure.class, answer(property, 1)).message();
    }

    static Bounds bounds(Estimate estimate) {
        return Objects.requireNonNull(estimate.bounds());
    }

    static boolean covers(Estimate estimate, double value) {
        return bounds(estimate).lower() <= value && value <= bounds(estimate).upper();
    }

    void assertEstimates(double value, String property) {
        Estimate estimate = estimate(property);
        assertTrue(
                covers(estimate, value) && bounds(estimate).width() <= width && estimate.shortfall() == null,
                () -> property + " is " + value + ", not " + estimate);
    }

    void assertAgrees(String property) {
        Answer exact = exactly(property);
        assertEstimates(
                assertInstanceOf(Answer.Value.class, exact, exact::toString)
                        .bounds()
                        .lower(),
                property);
    }
}
