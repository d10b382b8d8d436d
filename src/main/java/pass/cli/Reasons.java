package pass.cli;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import pass.explain.Explanation;
import pass.explain.StrategyTable.Guarantee;
import pass.export.ExplanationJson;
import pass.export.ExplanationText;
import pass.model.Direction;
import pass.model.Program;

/**
 * What is reported beside an answer.
 *
 * @param infinity why the value is infinite, as part of a sentence
 */
record Reasons(
        Program program,
        @Nullable String infinity,
        @Nullable Explanation explanation,
        @Nullable Explanation deadlock,
        @Nullable Export strategy) {

    /** A strategy that has been written. */
    record Export(Path file, int rows, List<Guarantee> guarantees) {}

    void print(Terminal terminal) {
        if (infinity != null) {
            terminal.print("Infinite: " + infinity + (explanation == null ? "; --explain shows how" : "") + ".");
        }
        if (explanation != null) {
            terminal.print("Why: " + ExplanationText.of(explanation, program));
        }
        if (deadlock != null) {
            terminal.print("Deadlock: " + ExplanationText.of(deadlock, program));
        }
        if (strategy != null) {
            List<String> bounds =
                    strategy.guarantees().stream().map(ExplanationText::of).toList();
            terminal.print("Strategy: " + Words.count(strategy.rows(), "row") + " in " + strategy.file()
                    + ", checked to give " + String.join(", and ", bounds));
        }
    }

    void write(JsonGenerator json) throws IOException {
        if (infinity != null) {
            json.writeStringField("infinite", infinity);
        }
        if (explanation != null) {
            new ExplanationJson(json, program).write("explanation", explanation);
        }
        if (deadlock != null) {
            new ExplanationJson(json, program).write("deadlock", deadlock);
        }
        if (strategy != null) {
            json.writeObjectFieldStart("strategy");
            json.writeStringField("file", strategy.file().toString());
            json.writeNumberField("rows", strategy.rows());
            for (Guarantee guarantee : strategy.guarantees()) {
                json.writeNumberField(guarantee.wish() == Direction.MAX ? "atLeast" : "atMost", guarantee.bound());
            }
            json.writeEndObject();
        }
    }
}
