package pass.cli;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import pass.api.Model;
import pass.experiment.Grid;
import pass.model.Budget;
import pass.model.Expr;
import pass.model.Formula;
import pass.model.InputException;
import pass.model.Property;
import pass.model.Span;
import pass.syntax.Instance;
import pass.syntax.Source;
import pass.trace.StandIn;
import pass.trace.TraceFile;

/** The model and the properties that the command line names, read and checked for errors. */
final class Workload {
    /** A fault at so many points, spread over the grid, is taken for a fault of the model itself. */
    private static final int SAMPLES = 100;

    private final List<Source> files = new ArrayList<>();
    private final @Nullable TraceFile traces;
    private final Grid grid;
    /** With no constant set. */
    private final Model parsed;

    private final Model sample;
    private final List<Integer> selected;

    Workload(Options options) {
        List<Path> traceFiles = new ArrayList<>();
        for (String file : options.files()) {
            if (TraceFile.isOne(path(file))) {
                traceFiles.add(path(file));
            } else {
                files.add(read(file));
            }
        }
        if (traceFiles.size() > 1) {
            throw new UsageException("only one trace file can be checked at a time");
        }
        traces = traceFiles.isEmpty() ? null : new TraceFile(traceFiles.get(0), Budget.unlimited());
        List<Source> texts = new ArrayList<>();
        for (String text : options.propertyTexts()) {
            texts.add(new Source("--pf", text));
        }
        if (traces != null) {
            files.add(
                    0,
                    StandIn.of(
                            traces,
                            Stream.concat(files.stream(), texts.stream()).toList()));
        }
        grid = options.experiment().grid();
        parsed = Model.parse(files, texts);
        sample = findSample();
        selected = select(sample.properties(), options.selection());
    }

    private Model findSample() {
        long samples = Math.min(SAMPLES, grid.size());
        InputException first = null;
        for (long i = 0; i < samples; i++) {
            try {
                return model(grid.point(i * (grid.size() - 1) / Math.max(1, samples - 1)));
            } catch (InputException atPoint) {
                first = first == null ? atPoint : first;
            }
        }
        InputException fault = Objects.requireNonNull(first);
        // How a column was read may be the cause.
        List<String> notes = new ArrayList<>(fault.notes());
        if (traces != null) {
            traces.notes().forEach(note -> notes.add("note: " + note));
        }
        throw new InputException(fault.span(), fault.problem(), notes);
    }

    /** Throws the faults that these constants bring out. Safe from any thread. */
    Model model(Map<String, String> constants) {
        Model model = parsed.withConstants(constants);
        model.instance();
        return model;
    }

    /** In an experiment, at some point where it loads. */
    Model sample() {
        return sample;
    }

    Instance instance() {
        return sample.instance();
    }

    /** Present if a trace file is given in place of a model. The instance then only declares its columns. */
    @Nullable
    TraceFile traces() {
        return traces;
    }

    /** The properties to check, in order. */
    List<Property> selected() {
        return selected.stream().map(sample.properties()::get).toList();
    }

    /** Their places among all the properties. */
    List<Integer> indices() {
        return selected;
    }

    /** A task for each property to check, at a place in the grid. */
    List<Task> tasks(long place) {
        Point point = new Point(grid, place, instance());
        List<Task> tasks = new ArrayList<>();
        for (int index : selected) {
            tasks.add(new Task(point, index));
        }
        return tasks;
    }

    String printModel() {
        return parsed.withConstants(grid.point(0)).print();
    }

    /** The value of an expression over the model's constants; absent if it is none. */
    Expr.@Nullable Literal evaluate(String expression, Map<String, String> constants) {
        return expression(expression, constants) instanceof Expr.Literal literal ? literal : null;
    }

    /** An expression over the model's constants and variables; absent if the text is none. */
    @Nullable
    Expr expression(String expression, Map<String, String> constants) {
        try {
            List<Property> properties = Model.parse(files, List.of(new Source("RESULT", expression)))
                    .withConstants(constants)
                    .properties();
            return !properties.isEmpty()
                            && properties.get(properties.size() - 1).formula() instanceof Formula.Atom atom
                            && atom.span().file().equals("RESULT")
                    ? atom.expr()
                    : null;
        } catch (InputException notAnExpression) {
            return null;
        }
    }

    private static Path path(String file) {
        try {
            return Path.of(file);
        } catch (InvalidPathException invalid) {
            throw new InputException(Span.NONE, "cannot read " + file + ": " + invalid.getMessage());
        }
    }

    private static Source read(String file) {
        if (file.startsWith("@") && Files.notExists(path(file))) {
            throw new UsageException("cannot read the options file " + file.substring(1));
        }
        return Model.read(path(file));
    }

    private static List<Integer> select(List<Property> properties, List<String> selection) {
        if (selection.isEmpty()) {
            return IntStream.range(0, properties.size()).boxed().toList();
        }
        List<@Nullable String> names = new ArrayList<>();
        for (Property property : properties) {
            names.add(property.name());
        }
        Set<Integer> indices = new LinkedHashSet<>();
        for (String wanted : selection) {
            int index = wanted.matches("\\d{1,9}") ? Integer.parseInt(wanted) - 1 : names.indexOf(wanted);
            if (index < 0 || index >= names.size()) {
                List<String> known = names.stream().filter(Objects::nonNull).toList();
                throw new UsageException("--prop: no property '" + wanted + "' among the " + names.size() + " given"
                        + (known.isEmpty() ? "" : "\n  hint: their names are " + String.join(", ", known)));
            }
            indices.add(index);
        }
        return List.copyOf(indices);
    }
}
