package pass.syntax;

import java.util.HashMap;
import java.util.Map;
import pass.model.Expr;

/** How names are read in one place: as they stand, or through the renaming of a copied module. */
final class Scope {
    /** The formulas written out so far. A renaming reaches inside them, so each scope has its own. */
    final Map<String, Expr> formulas = new HashMap<>();

    private final Map<String, String> renames;

    Scope(Map<String, String> renames) {
        this.renames = renames;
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
