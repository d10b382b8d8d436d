package pass.syntax;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import pass.model.Command;
import pass.model.InputException;
import pass.model.Program.Synchronisation;
import pass.model.Span;
import pass.syntax.Node.Name;

/** Works out which commands move together, from the system block or from the actions that modules share. */
final class Composition {
    private static final int MOST_WAYS = 100_000;

    /** The ways to move under each action of the alphabet: none where it is blocked. Combining uses operands up. */
    private record Moves(Map<String, List<Way>> byAction) {
        List<Way> of(String action) {
            return byAction.computeIfAbsent(action, unused -> new ArrayList<>());
        }
    }

    private record Way(List<List<Command>> parts) {}

    private final Map<String, List<Command>> modules;
    private final Map<String, Document.SystemBlock> blocks = new LinkedHashMap<>();
    private final Set<String> actions = new LinkedHashSet<>();
    private final Set<String> used = new HashSet<>();
    private final Set<String> open = new LinkedHashSet<>();
    private final Limits limits = new Limits();

    /** {@code modules} has the commands of each module, by its name. */
    Composition(Map<String, List<Command>> modules, List<Document.SystemBlock> systems) {
        this.modules = modules;
        for (List<Command> commands : modules.values()) {
            for (Command command : commands) {
                actions.add(command.action());
            }
        }
        actions.add("");
        for (Document.SystemBlock system : systems) {
            Name name = system.name();
            Document.SystemBlock other = blocks.putIfAbsent(name.text(), system);
            if (other != null) {
                throw Hints.duplicate(
                        "system block", name.text(), name.span(), other.name().span());
            }
        }
    }

    /** Once composed: every action that a module or a renaming in the system block brings in, and the empty one. */
    Set<String> actions() {
        return actions;
    }

    /** The unlabelled moves come first, and then the actions in order of appearance. */
    List<Synchronisation> compose() {
        List<Synchronisation> synchronisations = new ArrayList<>();
        for (Map.Entry<String, List<Way>> entry : whole().byAction().entrySet()) {
            for (Way way : entry.getValue()) {
                synchronisations.add(new Synchronisation(entry.getKey(), List.copyOf(way.parts())));
            }
        }
        return List.copyOf(synchronisations);
    }

    private Moves whole() {
        if (blocks.isEmpty()) {
            Moves all = none();
            for (List<Command> commands : modules.values()) {
                join(all, module(commands), null, Span.NONE);
            }
            return all;
        }
        Document.SystemBlock main =
                blocks.getOrDefault("", blocks.values().iterator().next());
        open.add(main.name().text());
        Moves all = process(main.process());
        for (String module : modules.keySet()) {
            if (!used.contains(module)) {
                throw new InputException(main.name().span(), "the system block leaves out the module '" + module + "'");
            }
        }
        return all;
    }

    private static Moves none() {
        Moves moves = new Moves(new LinkedHashMap<>());
        moves.byAction().put("", new ArrayList<>());
        return moves;
    }

    private static Moves module(List<Command> commands) {
        Map<String, List<Command>> parts = new LinkedHashMap<>();
        for (Command command : commands) {
            parts.computeIfAbsent(command.action(), unused -> new ArrayList<>()).add(command);
        }
        Moves moves = none();
        for (Map.Entry<String, List<Command>> part : parts.entrySet()) {
            moves.of(part.getKey()).add(new Way(new ArrayList<>(List.of(List.copyOf(part.getValue())))));
        }
        return moves;
    }

    private Moves process(Document.Term process) {
        if (process instanceof Document.Reference reference) {
            return reference.quoted() ? block(reference.name()) : module(reference.name());
        } else if (process instanceof Document.Relabelled relabelled) {
            Moves moves = process(relabelled.process());
            for (List<Document.Rename> step : relabelled.steps()) {
                moves = relabel(moves, step);
            }
            return moves;
        }
        Document.Parallel parallel = (Document.Parallel) process;
        limits.enter(parallel.span());
        Moves all = process(parallel.operands().get(0));
        for (Document.Term operand :
                parallel.operands().subList(1, parallel.operands().size())) {
            Moves next = process(operand);
            join(all, next, parallel.actions() == null ? null : known(parallel.actions()), parallel.span());
        }
        limits.leave();
        return all;
    }

    /** The members of a family synchronise on the actions that they share. */
    private Moves module(Name name) {
        Moves all = none();
        for (String member : Families.named("module", name, modules.keySet())) {
            if (!used.add(member)) {
                throw new InputException(name.span(), "the module '" + name.text() + "' appears twice in the system");
            }
            join(all, module(modules.getOrDefault(member, List.of())), null, name.span());
        }
        return all;
    }

    private Moves block(Name name) {
        Document.SystemBlock block = blocks.get(name.text());
        if (block == null) {
            throw Hints.unknown("system block", name.text(), name.span(), blocks.keySet());
        } else if (!open.add(name.text())) {
            throw Hints.cycle(name.text(), name.span(), open);
        }
        limits.enter(name.span());
        Moves moves = process(block.process());
        limits.leave();
        open.remove(name.text());
        return moves;
    }

    private Moves relabel(Moves moves, List<Document.Rename> step) {
        List<Document.Rename> members = new ArrayList<>();
        for (Document.Rename rename : step) {
            Name from = rename.from();
            Name to = rename.to();
            for (String member : Families.named("action", from, actions)) {
                String indices =
                        to.text().isEmpty() ? "" : member.substring(from.text().length());
                members.add(
                        new Document.Rename(new Name(member, from.span()), new Name(to.text() + indices, to.span())));
            }
        }
        Map<String, String> renaming = Modules.renaming(members);
        actions.addAll(renaming.values());
        Moves renamed = none();
        for (Map.Entry<String, List<Way>> entry : moves.byAction().entrySet()) {
            renamed.of(renaming.getOrDefault(entry.getKey(), entry.getKey())).addAll(entry.getValue());
        }
        return renamed;
    }

    private Set<String> known(List<Name> names) {
        Set<String> known = new LinkedHashSet<>();
        for (Name name : names) {
            known.addAll(Families.named("action", name, actions));
        }
        return known;
    }

    /** Makes {@code left} the two in parallel, synchronised on {@code shared}, or else on the actions both have. */
    private static void join(Moves left, Moves right, @Nullable Set<String> shared, Span span) {
        for (String action : shared == null ? Set.<String>of() : shared) {
            if (left.byAction().containsKey(action) && !right.byAction().containsKey(action)) {
                left.of(action).clear();
            }
        }
        for (Map.Entry<String, List<Way>> entry : right.byAction().entrySet()) {
            String action = entry.getKey();
            if (shared == null ? !action.isEmpty() && left.byAction().containsKey(action) : shared.contains(action)) {
                left.byAction().put(action, product(left.of(action), entry.getValue(), span));
            } else {
                left.of(action).addAll(entry.getValue());
            }
        }
    }

    private static List<Way> product(List<Way> lefts, List<Way> rights, Span span) {
        if ((long) lefts.size() * rights.size() > MOST_WAYS) {
            throw new InputException(span, "the modules can share an action in more than " + MOST_WAYS + " ways");
        }
        List<Way> product = new ArrayList<>();
        for (Way left : lefts) {
            for (Way right : rights) {
                // Extending in place keeps many modules on one action linear.
                Way both = rights.size() == 1 ? left : new Way(new ArrayList<>(left.parts()));
                both.parts().addAll(right.parts());
                product.add(both);
            }
        }
        return product;
    }
}
