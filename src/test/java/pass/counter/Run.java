package pass.counter;

import static org.junit.jupiter.api.Assertions.assertInstanceOf;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import pass.check.Answer;
import pass.check.Checker;
import pass.check.Engine;
import pass.check.Listener;
import pass.check.Settings;
import pass.model.Bounds;
import pass.model.Budget;
import pass.syntax.Inputs;
import pass.syntax.Instance;
import pass.syntax.Source;

/** A check of a model's one property, with what was heard on the way. */
record Run(Answer.Value value, List<Bounds> rounds, List<String> details) {
    private static final double SECONDS = 60;

    static Run of(String text, Engine engine) {
        return of(text, engine, Integer.MAX_VALUE);
    }

    /** Stops when the methods for counters have had two tries. */
    static Run brief(String text) {
        return of(text, Engine.ABSTRACTION, 5);
    }

    private static Run of(String text, Engine engine, int maxRounds) {
        Budget budget = new Budget(SECONDS, Runtime.getRuntime().maxMemory(), 1);
        List<Bounds> rounds = new ArrayList<>();
        List<String> details = new ArrayList<>();
        Listener listener = new Listener() {
            @Override
            public void roundEnded(Round round) {
                rounds.add(round.bounds());
                if (round.number() == maxRounds) {
                    budget.interrupt();
                }
            }

            @Override
            public void detail(String line) {
                details.add(line);
            }
        };
        Instance instance =
                Inputs.parse(List.of(new Source("counter", text)), List.of()).instantiate(Map.of());
        Answer answer = new Checker(
                        instance.program(), Settings.DEFAULT.withEngine(engine).withExactLimit(8), listener)
                .check(instance.properties().get(0), budget);
        return new Run(assertInstanceOf(Answer.Value.class, answer, () -> answer + " for\n" + text), rounds, details);
    }

    boolean used(String method) {
        return details.stream().anyMatch(line -> line.contains(method));
    }
}
