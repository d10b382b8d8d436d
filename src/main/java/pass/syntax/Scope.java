package pass.syntax;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import pass.model.Expr;

/** How names are read in one place: the renaming of a copied module, and what loops and calls have bound. */
final class Scope {
    /** The formulas written out so far. A renaming reaches inside them, so each scope has its own. */
    final Map<String, Value> formulas;
    /** The indices in each of them that depend on the state. */
    final Map<String, Map<Expr, Splitter.Index>> indices;

    private final Map<String, String> renames;
    private final Map<String, Value> bound;
    private final @Nullable Scope outer;

    Scope(Map<String, String> renames) {
        this(renames, Map.of(), null);
    }

    private Scope(Map<String, String> renames, Map<String, Value> bound, @Nullable Scope outer) {
        this.formulas = outer == null ? new HashMap<>() : outer.formulas;
        this.indices = outer == null ? new HashMap<>() : outer.indices;
        this.renames = renames;
        this.bound = bound;
        this.outer = outer;
    }

    Scope bind(String name, Value value) {
        return bind(Map.of(name, value));
    }

    Scope bind(Map<String, Value> values) {
        return new Scope(renames, values, this);
    }

    boolean hasBindings() {
        return outer != null;
    }

    /** The renaming alone: what a formula's body is read in. */
    Scope unbound() {
        Scope scope = this;
        while (scope.outer != null) {
            scope = scope.outer;
        }
        return scope;
    }

    /** The innermost binding of a name, which hides any definition. */
    @Nullable
    Value lookUp(String name) {
        for (Scope scope = this; scope != null; scope = scope.outer) {
            Value value = scope.bound.get(name);
            if (value != null) {
                return value;
            }
        }
        return null;
    }

    List<String> boundNames() {
        List<String> names = new ArrayList<>();
        for (Scope scope = this; scope != null; scope = scope.outer) {
            names.addAll(new TreeSet<>(scope.bound.keySet()));
        }
        return names;
    }

    String rename(String name) {
        return renames.getOrDefault(name, name);
    }

    /** This renaming, and then {@code next}, each of which replaces all its names at once. */
    Scope then(Map<String, String> next) {
        Map<String, String> both = new HashMap<>(next);
        for (Map.Entry<String, String> rename : renames.entrySet()) {
            both.put(rename.getKey(), next.getOrDefault(rename.getValue(), rename.getValue()));
        }
        return new Scope(both);
    }
}
