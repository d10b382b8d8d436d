package pass.syntax;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import pass.model.InputException;
import pass.syntax.Node.Name;

/** Traces each module back to the text that it copies, and the renaming that leads there. */
final class Modules {
    /** {@code body} read through {@code scope}. */
    record Module(Name name, Document.Body body, Scope scope) {}

    private Modules() {}

    static List<Module> resolve(List<Document.Module> declared, Symbols symbols) {
        Map<String, Document.Module> byName = new LinkedHashMap<>();
        for (Document.Module module : declared) {
            Name name = module.name();
            Document.Module other = byName.putIfAbsent(name.text(), module);
            if (other != null) {
                throw Hints.duplicate(
                        "module", name.text(), name.span(), other.name().span());
            }
        }
        List<Module> modules = new ArrayList<>();
        for (Document.Module module : declared) {
            modules.add(resolve(module, byName, symbols));
        }
        return modules;
    }

    private static Module resolve(Document.Module module, Map<String, Document.Module> byName, Symbols symbols) {
        List<Map<String, String>> renamings = new ArrayList<>();
        Set<String> passed = new LinkedHashSet<>();
        Document.Module origin = module;
        while (origin instanceof Document.Copy copy) {
            Name base = copy.base();
            passed.add(copy.name().text());
            origin = byName.get(base.text());
            if (origin == null) {
                throw Hints.unknown("module", base.text(), base.span(), byName.keySet());
            } else if (origin instanceof Document.Body body && !body.binders().isEmpty()) {
                throw new InputException(base.span(), "a family of modules cannot be copied");
            } else if (passed.contains(base.text())) {
                throw Hints.cycle(base.text(), base.span(), passed);
            } else if (passed.size() > Limits.DEPTH) {
                throw Limits.tooDeep(base.span());
            }
            for (Document.Rename rename : copy.renames()) {
                if (symbols.isFormula(rename.from().text())) {
                    throw new InputException(
                            rename.from().span(),
                            "the formula '" + rename.from().text() + "' cannot be renamed",
                            "hint: formulas are written out first, so rename the names inside it");
                }
            }
            renamings.add(renaming(copy.renames()));
        }
        Collections.reverse(renamings);
        Scope scope = symbols.plain.scope;
        for (Map<String, String> renaming : renamings) {
            scope = scope.then(renaming);
        }
        return new Module(module.name(), (Document.Body) origin, scope);
    }

    static Map<String, String> renaming(List<Document.Rename> renames) {
        Map<String, String> renaming = new HashMap<>();
        for (Document.Rename rename : renames) {
            Name from = rename.from();
            if (renaming.put(from.text(), rename.to().text()) != null) {
                throw new InputException(from.span(), "'" + from.text() + "' is listed twice");
            }
        }
        return renaming;
    }
}
