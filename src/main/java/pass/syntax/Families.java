package pass.syntax;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import pass.model.InputException;
import pass.syntax.Node.Name;

/** Families of modules and of actions, whose members are named {@code station[0]}, {@code station[1]} and so on. */
final class Families {
    private Families() {}

    /** An array with a dimension for each binder, of structs that hold the members' variables. */
    static Value layOut(Document.Body family, Lowering place) {
        return layOut(family, family.name().text(), 0, place);
    }

    private static Value layOut(Document.Body family, String name, int dimension, Lowering place) {
        List<Value> parts = new ArrayList<>();
        if (dimension == family.binders().size()) {
            List<String> fields = new ArrayList<>();
            place.symbols.limits.repeat(family.variables().size(), family.name().span());
            for (Document.Variable variable : family.variables()) {
                Name local = variable.name();
                fields.add(local.text());
                parts.add(Layout.of(new Name(name + "." + local.text(), local.span()), variable.shape(), place));
            }
            return new Value.Struct(family.name().text(), fields, parts);
        }
        Node.Binder binder = family.binders().get(dimension);
        if (binder.condition() != null) {
            throw new InputException(binder.condition().span(), "a family of modules takes no 'where'");
        } else if (dimension == Limits.DEPTH) {
            throw Limits.tooDeep(binder.name().span());
        }
        Domain indices = Domain.of(binder.values(), place);
        place.symbols.limits.repeat(indices.size(), binder.values().span());
        for (int i = 0; i < indices.size(); i++) {
            Lowering inside = place.in(place.scope.bind(binder.name().text(), indices.value(i)));
            parts.add(layOut(family, indices.element(name, i), dimension + 1, inside));
        }
        return new Value.Array(indices, parts);
    }

    /** Each member reads its indices and its own variables by their short names. */
    static List<Modules.Module> members(Document.Body family, Symbols symbols) {
        List<Modules.Module> members = new ArrayList<>();
        Value layout = symbols.resolve(family.name(), symbols.plain);
        collect(new Modules.Module(family.name(), family, symbols.plain.scope), layout, 0, members);
        return members;
    }

    private static void collect(Modules.Module stem, Value layout, int dimension, List<Modules.Module> members) {
        if (layout instanceof Value.Array array) {
            String index = stem.body().binders().get(dimension).name().text();
            for (int i = 0; i < array.parts().size(); i++) {
                Name name = new Name(
                        array.indices().element(stem.name().text(), i),
                        stem.name().span());
                Scope scope = stem.scope().bind(index, array.indices().value(i));
                collect(
                        new Modules.Module(name, stem.body(), scope),
                        array.parts().get(i),
                        dimension + 1,
                        members);
            }
        } else {
            Map<String, Value> locals = new HashMap<>();
            for (String field : ((Value.Struct) layout).fields()) {
                locals.put(field, layout.parts().get(locals.size()));
            }
            members.add(
                    new Modules.Module(stem.name(), stem.body(), stem.scope().bind(locals)));
        }
    }

    /** Such as {@code send[2]}. */
    static Name fullName(Node.Indexed member, Lowering place) {
        String name = place.scope.rename(member.name().text());
        for (Node node : member.indices()) {
            Value.Scalar index = place.ordinal(node, "an index");
            if (!index.expr().isConstant()) {
                throw new InputException(
                        node.span(),
                        "the index of an action or a module must be constant",
                        "hint: write a command for each value, as in for(k in 0..3) [send[k]] x=k -> ...");
            }
            name += "[" + Domain.show(Domain.whole(index.expr(), node.span()), index.enumeration()) + "]";
        }
        return new Name(name, member.name().span());
    }

    /** The known modules or actions that a name stands for: the one so named, or else the members of its family. */
    static List<String> named(String what, Name name, Collection<String> known) {
        if (known.contains(name.text())) {
            return List.of(name.text());
        }
        List<String> members = new ArrayList<>();
        for (String candidate : known) {
            if (candidate.startsWith(name.text() + "[")) {
                members.add(candidate);
            }
        }
        if (members.isEmpty()) {
            throw Hints.unknown(what, name.text(), name.span(), known);
        }
        return members;
    }
}
