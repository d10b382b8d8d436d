package pass.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import pass.abstraction.Partition;
import pass.abstraction.Predicate;
import pass.model.Bounds;
import pass.model.Expr;
import pass.refine.Finding;
import pass.refine.Round;

/** The page that steps through a run's rounds. It holds them as JSON, which its script puts into text nodes only. */
final class Page {
    private static final int MAX_CUTS = 6;

    private final JsonFactory factory = new JsonFactory();
    private final List<String> rounds = new ArrayList<>();

    /** Which query a round belongs to, and where its files are. */
    record Place(String title, String folder, String file) {}

    void add(Place place, Round round, List<Finding> findings, Notation notation, Graph graph) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = factory.createGenerator(text)) {
            Bounds bounds = round.task().wanted(round.estimate());
            json.writeStartObject();
            json.writeStringField("title", place.title());
            json.writeStringField("folder", place.folder());
            json.writeStringField("file", place.file());
            json.writeNumberField("lower", bounds.lower());
            json.writeNumberField("upper", bounds.upper());
            json.writeStringField("interval", Decimals.interval(bounds, GameGraph.DIGITS));
            json.writeBooleanField("isAnswer", round.task().demand().isMetBy(round.estimate()));
            json.writeObjectField("verdict", round.estimate().verdict());
            json.writeNumberField("states", round.game().states());
            json.writeNumberField("predicates", round.abstraction().precision().size());
            json.writeStringField("cut", graph.cut());
            writeFindings(json, findings, notation);
            writeTerms(json, round.abstraction().precision().terms(), notation);
            json.writeFieldName("graph");
            new Layout(graph).write(json);
            json.writeEndObject();
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        // Inside a script element, "<" could start a comment or the closing tag.
        rounds.add(text.toString().replace("<", "\\u003c"));
    }

    private static void writeFindings(JsonGenerator json, List<Finding> findings, Notation notation)
            throws IOException {
        json.writeArrayFieldStart("findings");
        for (Finding finding : findings) {
            json.writeStartObject();
            json.writeStringField("predicate", notation.predicate(finding.predicate()));
            json.writeStringField("state", GameGraph.id(finding.state()));
            json.writeStringField("why", why(finding.reason()));
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private static String why(Finding.Reason reason) {
        return switch (reason) {
            case SPURIOUS_PATH -> "Interpolant: no run of the model follows the game's path to this state.";
            case PIVOT -> "Weakest precondition: it tells apart two outcomes that the abstraction could choose from.";
            case REWARD -> "It narrows the range of a reward in this state.";
            case FAULT -> "It separates a possible fault from the rest of this state.";
        };
    }

    /** A window's many predicates are shortened to the first and last ones. */
    private static void writeTerms(JsonGenerator json, Map<Expr, Partition> terms, Notation notation)
            throws IOException {
        json.writeArrayFieldStart("inUse");
        for (Map.Entry<Expr, Partition> term : terms.entrySet()) {
            int cuts = term.getValue().cuts().size();
            for (int i = 0; i < cuts; i++) {
                if (cuts <= MAX_CUTS || i < 2 || i >= cuts - 2) {
                    json.writeString(notation.predicate(
                            new Predicate(term.getKey(), term.getValue().cuts().get(i))));
                } else if (i == 2) {
                    json.writeString("\u2026 " + (cuts - 4) + " more \u2026");
                }
            }
        }
        json.writeEndArray();
    }

    String html() {
        return resource("page.html")
                .replace("/*STYLE*/", resource("page.css"))
                .replace("/*SCRIPT*/", resource("game.js") + resource("chart.js") + resource("page.js"))
                .replace("/*ROUNDS*/", String.join(",\n", rounds));
    }

    private static String resource(String name) {
        try (InputStream stream = Objects.requireNonNull(Page.class.getResourceAsStream(name), name)) {
            return new String(stream.readAllBytes(), UTF_8);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
