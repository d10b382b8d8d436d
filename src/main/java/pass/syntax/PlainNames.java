package pass.syntax;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import pass.model.Checks;
import pass.model.Command;
import pass.model.Expr;
import pass.model.Program;
import pass.model.Variable;

/** Names that PRISM accepts: {@code won[2]} becomes {@code won_2}, with more underscores while that is taken. */
final class PlainNames {
    private static final Pattern IDENTIFIER = Pattern.compile("\\w*");
    /** What PRISM reserves for kinds of model that are not supported here. */
    static final Set<String> RESERVED = Set.of(
            "clock",
            "ctmdp",
            "endinvariant",
            "endobservables",
            "invariant",
            "lts",
            "observable",
            "observables",
            "of",
            "pomdp",
            "popta",
            "pta");

    private final Variable anyVariable;
    private final Set<String> taken = new HashSet<>(RESERVED);
    private final Map<String, String> chosen = new HashMap<>();

    /** {@code others} are the names of constants and formulas. */
    PlainNames(Program program, Collection<String> others) {
        anyVariable = program.variables().get(0);
        taken.addAll(others);
        program.variables().forEach(variable -> taken.add(variable.name()));
        program.synchronisations().forEach(synchronisation -> taken.add(synchronisation.action()));
        for (Command command : program.commands()) {
            taken.add(command.module());
        }
    }

    String of(String name) {
        if (IDENTIFIER.matcher(name).matches() && !RESERVED.contains(name)) {
            return name;
        }
        return chosen.computeIfAbsent(
                name, unused -> fresh(name.replace("]", "").replace('-', 'm').replaceAll("\\W", "_")));
    }

    String of(Expr expr) {
        return Checks.blaming(anyVariable, expr)
                .substitute(variable -> new Variable(of(variable.name()), variable.type(), variable.range()))
                .toString();
    }

    private String fresh(String wanted) {
        String name = wanted;
        while (!taken.add(name)) {
            name += "_";
        }
        return name;
    }
}
