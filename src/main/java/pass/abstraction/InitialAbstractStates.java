package pass.abstraction;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import pass.abstraction.Cluster.Parts;
import pass.abstraction.Cluster.Target;
import pass.explore.InitialStates;
import pass.model.Budget;
import pass.model.Conjuncts;
import pass.model.Definedness;
import pass.model.Expr;
import pass.model.Exprs;
import pass.model.GaveUpException;
import pass.model.Program;
import pass.model.Variable;

/** The abstract states that hold an initial state: found as the successors of a move whose guard is init. */
final class InitialAbstractStates {
    private static final int LIMIT = 1 << 24;

    private InitialAbstractStates() {}

    static List<long[]> of(Encoding encoding, Budget budget) {
        Program program = encoding.problem().program();
        Parts parts = new Parts();
        List<Variable> enumerated = new ArrayList<>();
        List<Expr> enumeratedConditions = new ArrayList<>();
        for (Conjuncts.Group group :
                Conjuncts.independent(program.variables(), program.init().expr())) {
            if (group.variables().stream().allMatch(encoding::isExact)) {
                enumerated.addAll(group.variables());
                enumeratedConditions.add(group.condition());
            } else {
                parts.conditions().add(Exprs.and(Definedness.of(group.condition()), group.condition()));
                group.variables().stream()
                        .filter(encoding::isExact)
                        .forEach(exact -> parts.targets().add(new Target(0, encoding.variableSlot(exact, exact))));
            }
        }
        encoding.terms().forEach(slot -> parts.targets().add(new Target(0, slot)));
        Set<Variable> known = new HashSet<>(enumerated);
        AbstractMove move = new AbstractMove(encoding, parts, 1, variable -> !known.contains(variable));

        List<long[]> states = new ArrayList<>();
        InitialStates exactParts = InitialStates.enumerate(enumerated, Exprs.and(enumeratedConditions), LIMIT, budget)
                .orElseThrow(InitialAbstractStates::tooMany);
        for (long[] exactPart : exactParts.packed(encoding.layout())) {
            for (boolean more = move.start(exactPart) && !move.isEmpty(); more; more = move.advance()) {
                budget.check();
                if (states.size() == LIMIT) {
                    throw tooMany();
                }
                long[] state = exactPart.clone();
                move.patch(0, state);
                states.add(state);
            }
        }
        return states;
    }

    private static GaveUpException tooMany() {
        return new GaveUpException("init admits too many values of the variables that must be tracked exactly,"
                + " such as those that probabilities read");
    }
}
