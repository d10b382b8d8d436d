package pass.export;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import pass.explain.Explanation;
import pass.explain.Explanation.Evidence;
import pass.explain.Run;
import pass.model.Command;
import pass.model.Program;
import pass.model.Rational;
import pass.model.Step;
import pass.model.Type;
import pass.model.Valuation;
import pass.model.Variable;

/** Explanations for scripts, with every step of each run. */
public final class ExplanationJson {
    private static final MathContext ROUNDED_DOWN = new MathContext(17, RoundingMode.FLOOR);

    private final JsonGenerator json;
    private final List<Variable> variables;
    private final CommandNames names;

    public ExplanationJson(JsonGenerator json, Program program) {
        this.json = json;
        variables = program.variables();
        names = new CommandNames(program);
    }

    public void write(String field, Explanation explanation) throws IOException {
        json.writeObjectFieldStart(field);
        json.writeStringField("summary", String.join(" ", ExplanationText.summary(explanation)));
        if (explanation instanceof Explanation.Likeliest likeliest) {
            json.writeStringField("fate", likeliest.fate().name().toLowerCase(Locale.ROOT));
            json.writeNumberField("lower", likeliest.total().lower());
            json.writeNumberField("upper", likeliest.total().upper());
            writeProbability("mass", likeliest.mass());
            json.writeBooleanField("complete", likeliest.isComplete());
            if (likeliest.evidence() != null) {
                write(likeliest.evidence());
            }
            write(likeliest.start(), likeliest.runs());
        } else if (explanation instanceof Explanation.Shortest shortest) {
            write(shortest.run().start(), List.of(shortest.run()));
        } else if (explanation instanceof Explanation.Breakers breakers) {
            json.writeNumberField("count", breakers.count());
            json.writeArrayFieldStart("states");
            for (String state : breakers.states()) {
                json.writeString(state);
            }
            json.writeEndArray();
        }
        json.writeEndObject();
    }

    private void write(Evidence evidence) throws IOException {
        json.writeObjectFieldStart("evidence");
        json.writeNumberField("allowed", evidence.allowed().approximate());
        json.writeNumberField("counted", evidence.counted());
        writeProbability("mass", evidence.mass());
        json.writeBooleanField("refutes", evidence.suffices());
        json.writeEndObject();
    }

    private void write(Valuation start, List<Run> runs) throws IOException {
        writeValues("start", variables, start);
        json.writeArrayFieldStart("runs");
        for (Run run : runs) {
            json.writeStartObject();
            writeProbability("probability", run.probability());
            if (run.reward() != null) {
                json.writeNumberField("reward", run.reward().lower().approximate());
            }
            json.writeArrayFieldStart("steps");
            for (int step = 0; step < run.length(); step++) {
                write(run.state(step), run.transitions().get(step));
            }
            json.writeEndArray();
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private void write(Valuation source, Run.Transition transition) throws IOException {
        json.writeStartObject();
        json.writeStringField("action", transition.step().action());
        json.writeArrayFieldStart("commands");
        for (Step.Pick pick : transition.step().picks()) {
            Command command = names.command(pick.command());
            json.writeString(command.module() + ":" + names.line(command));
        }
        json.writeEndArray();
        json.writeNumberField("probability", transition.probability().lower().approximate());
        writeValues("changes", RunText.changed(variables, source, transition.target()), transition.target());
        json.writeEndObject();
    }

    private void writeProbability(String field, BigDecimal probability) throws IOException {
        json.writeNumberField(field, probability.round(ROUNDED_DOWN).stripTrailingZeros());
    }

    /** A member of an enum is a string, and so is a fraction, which stays exact. */
    private void writeValues(String field, List<Variable> shown, Valuation state) throws IOException {
        json.writeObjectFieldStart(field);
        for (Variable variable : shown) {
            Rational value = state.get(variable);
            json.writeFieldName(variable.name());
            if (variable.type() == Type.BOOL) {
                json.writeBoolean(value.signum() != 0);
            } else if (variable.members().isEmpty() && value.isInteger()) {
                json.writeNumber(value.numerator());
            } else {
                json.writeString(variable.show(value));
            }
        }
        json.writeEndObject();
    }
}
