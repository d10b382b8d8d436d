package pass.trace;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.DoubleFunction;
import java.util.function.Supplier;
import pass.check.Answer;
import pass.logic.Formulas;
import pass.model.Budget;
import pass.model.Formula;
import pass.model.InputException;
import pass.model.Op;
import pass.model.Property;
import pass.model.Type;
import pass.simulate.Estimate;
import pass.simulate.Estimates;
import pass.simulate.Judge;

/** Checks properties on the runs of a trace file, all in one pass. */
public final class BlackBox {
    private static final List<Op> LOGIC = List.of(Op.NOT, Op.AND, Op.OR, Op.EQ, Op.ITE);

    private final TraceFile traces;
    private final List<Question> questions = new ArrayList<>();

    private BlackBox(TraceFile traces) {
        this.traces = traces;
    }

    /** An answer to each property of the file's {@link StandIn}. A fault of the file itself is thrown. */
    public static List<Answer> check(TraceFile traces, List<Property> properties, double confidence, Budget budget) {
        BlackBox box = new BlackBox(traces);
        List<Supplier<Estimate>> estimates = properties.stream()
                .map(property -> box.ask(property, confidence))
                .toList();
        traces.replay(() -> box.new Jury(), budget);
        return estimates.stream().map(BlackBox::answer).toList();
    }

    private static Answer answer(Supplier<Estimate> estimate) {
        try {
            return new Answer.Sampled(estimate.get(), "traces", null);
        } catch (InputException fault) {
            return new Answer.Failure(fault.getMessage());
        }
    }

    private Supplier<Estimate> ask(Property property, double confidence) {
        try {
            if (property.formula() == null) {
                throw Objects.requireNonNull(property.fault());
            }
            DoubleFunction<Estimate> estimate = ask(property.formula());
            return () -> estimate.apply(confidence).withConfidence(confidence);
        } catch (InputException fault) {
            return () -> {
                throw fault;
            };
        }
    }

    /** The estimate at a confidence, once the runs are heard. The operands of logic share the risk. */
    private DoubleFunction<Estimate> ask(Formula written) {
        Formula formula = Formulas.simplified(written);
        if (formula instanceof Formula.Operator operator
                && operator.measure() instanceof Formula.Measure.Probability probability) {
            Question question = new Question(probability.path(), operator.threshold(), traces);
            questions.add(question);
            return question::estimate;
        } else if (formula instanceof Formula.Compound compound
                && LOGIC.contains(compound.op())
                && compound.args().stream().allMatch(arg -> arg.type() == Type.BOOL)) {
            List<DoubleFunction<Estimate>> parts =
                    compound.args().stream().map(this::ask).toList();
            return confidence -> Estimates.logic(
                    compound.op(),
                    parts.stream()
                            .map(part -> part.apply(1 - (1 - confidence) / parts.size()))
                            .toList(),
                    false);
        }
        throw new InputException(
                formula.span(), "a trace file answers only P operators, and logic on their thresholds", Question.HINT);
    }

    /** The judges of one run. */
    private final class Jury implements Follower {
        private final Judge[] judges = new Judge[questions.size()];

        @Override
        public void start(Visit first) {
            for (int i = 0; i < judges.length; i++) {
                judges[i] = questions.get(i).start(first);
            }
        }

        @Override
        public void move(Visit next) {
            for (int i = 0; i < judges.length; i++) {
                questions.get(i).move(judges[i], next);
            }
        }

        @Override
        public void end() {
            for (int i = 0; i < judges.length; i++) {
                questions.get(i).end(judges[i]);
            }
        }
    }
}
