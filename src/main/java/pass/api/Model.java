package pass.api;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import pass.check.Listener;
import pass.check.Settings;
import pass.files.WholeFiles;
import pass.model.InputException;
import pass.model.Property;
import pass.model.Span;
import pass.syntax.Inputs;
import pass.syntax.Instance;
import pass.syntax.Source;

/**
 * A model with its properties and the values of its constants. It never changes, and is safe from any thread. Faulty
 * input is an {@link InputException}: bad syntax on loading, and all that may depend on constants on first use.
 */
public final class Model {
    private final Inputs inputs;
    private final Map<String, String> constants;
    private @Nullable Instance instance;

    private Model(Inputs inputs, Map<String, String> constants) {
        this.inputs = inputs;
        this.constants = constants;
    }

    /** Each file holds the model, properties, or both. */
    public static Model load(Path... files) {
        List<Source> sources = new ArrayList<>();
        for (Path file : files) {
            sources.add(read(file));
        }
        return parse(sources, List.of());
    }

    /** The text holds the model and any properties. */
    public static Model parse(String text) {
        return parse(List.of(new Source("model", text)), List.of());
    }

    /** {@code properties} are further texts that hold only properties. */
    public static Model parse(List<Source> files, List<Source> properties) {
        return new Model(Worker.call(() -> Inputs.parse(files, properties)), Map.of());
    }

    public static Source read(Path file) {
        try {
            return Source.read(file);
        } catch (IOException failure) {
            throw new InputException(
                    Span.NONE, "cannot read " + file + ": " + WholeFiles.reason(failure, "no such file"));
        }
    }

    /** The value is text, such as {@code 1/3}, because it is taken exactly. */
    public Model withConstant(String name, String value) {
        return withConstants(Map.of(name, value));
    }

    public Model withConstants(Map<String, String> values) {
        Map<String, String> all = new LinkedHashMap<>(constants);
        all.putAll(values);
        return new Model(inputs, all);
    }

    public List<Property> properties() {
        return instance().properties();
    }

    /** Throws {@link IllegalArgumentException} if no property has this name. */
    public Property property(String name) {
        return properties().stream()
                .filter(property -> name.equals(property.name()))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("no property is named " + name));
    }

    /** A session with the default settings and no listener. */
    public Session session() {
        return session(Settings.DEFAULT, Listener.SILENT);
    }

    public Session session(Settings settings, Listener listener) {
        return new Session(instance(), settings, listener);
    }

    /** The model as plain PRISM text. */
    public String print() {
        return Worker.call(() -> inputs.print(constants));
    }

    /** The program and the properties as the engines see them. */
    public synchronized Instance instance() {
        if (instance == null) {
            instance = Worker.call(() -> inputs.instantiate(constants));
        }
        return instance;
    }
}
