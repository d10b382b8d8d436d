package pass.cli;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import pass.check.Answer;
import pass.check.Engine;
import pass.model.Bounds;
import pass.model.Expr;
import pass.model.Rational;

/** Results for scripts: one document, printed at the end. */
final class JsonReport implements Report {
    private final Terminal terminal;
    private final Diagnostics diagnostics;
    private final List<Outcome> outcomes = new ArrayList<>();

    JsonReport(Terminal terminal) {
        this.terminal = terminal;
        diagnostics = new Diagnostics(terminal);
    }

    @Override
    public void add(Outcome outcome) {
        outcomes.add(outcome);
        diagnostics.log(outcome);
    }

    @Override
    public void finish() {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = new JsonFactory().createGenerator(text).useDefaultPrettyPrinter()) {
            json.writeStartObject();
            json.writeArrayFieldStart("results");
            for (Outcome outcome : outcomes) {
                write(json, outcome);
            }
            json.writeEndArray();
            json.writeEndObject();
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        terminal.print(text.toString());
    }

    private void write(JsonGenerator json, Outcome outcome) throws IOException {
        json.writeStartObject();
        json.writeStringField("name", outcome.property().name());
        json.writeStringField("property", outcome.property().text());
        writeConstants(json, outcome.point());
        if (outcome.answer() instanceof Answer.Value value) {
            writeStatus(json, value.shortfall());
            writeBounds(json, value.bounds());
            if (value.isRange()) {
                json.writeBooleanField("range", true);
            }
            writeEffort(json, value.effort());
        } else if (outcome.answer() instanceof Answer.Verdict verdict) {
            writeStatus(json, verdict.shortfall());
            json.writeObjectField("verdict", verdict.holds());
            writeBounds(json, verdict.bounds());
            writeEffort(json, verdict.effort());
        } else if (outcome.answer() instanceof Answer.Sampled sampled) {
            EstimateFormat.write(json, sampled);
        } else if (outcome.answer() instanceof Answer.Failure failure) {
            json.writeStringField("status", "error");
            json.writeStringField("message", failure.message());
        }
        if (outcome.reasons() != null) {
            outcome.reasons().write(json);
        }
        if (outcome.comparison() != null) {
            json.writeStringField("test", outcome.comparison().toString());
        }
        json.writeNumberField("seconds", Math.round(outcome.seconds() * 1000) / 1000.0);
        json.writeEndObject();
    }

    private static void writeConstants(JsonGenerator json, Point point) throws IOException {
        json.writeObjectFieldStart("constants");
        for (Map.Entry<String, Expr.Literal> constant : point.values().entrySet()) {
            json.writeFieldName(constant.getKey());
            String member = point.sample().members().get(constant.getKey());
            if (member != null) {
                json.writeString(member);
                continue;
            }
            Rational value = constant.getValue().value();
            switch (constant.getValue().type()) {
                case BOOL -> json.writeBoolean(value.signum() != 0);
                case INT -> json.writeNumber(value.numerator());
                case REAL -> json.writeNumber(value.approximate());
            }
        }
        json.writeEndObject();
    }

    private static void writeStatus(JsonGenerator json, @Nullable String shortfall) throws IOException {
        json.writeStringField("status", shortfall == null ? "converged" : "bounds");
        if (shortfall != null) {
            json.writeStringField("message", shortfall);
        }
    }

    /** Jackson writes an infinite end as a string. */
    static void writeBounds(JsonGenerator json, @Nullable Bounds bounds) throws IOException {
        if (bounds != null) {
            json.writeNumberField("lower", bounds.lower());
            json.writeNumberField("upper", bounds.upper());
        }
    }

    private static void writeEffort(JsonGenerator json, Answer.Effort effort) throws IOException {
        json.writeStringField("engine", effort.engine() == Engine.AUTO ? null : Words.of(effort.engine()));
        json.writeNumberField("states", effort.states());
        json.writeNumberField("predicates", effort.predicates());
        json.writeNumberField("refinements", effort.refinements());
    }
}
