package pass.explain;

import java.util.List;
import java.util.stream.Stream;
import pass.check.Engine;
import pass.logic.Formulas;
import pass.model.Direction;
import pass.model.Formula;
import pass.model.Formula.Measure;
import pass.model.Formula.Operator;
import pass.model.Program;
import pass.model.Variable;

/** The reason for an infinite expected reward, as far as the answer itself proves it. */
public final class Infinities {
    private Infinities() {}

    /** Part of a sentence, for an answer that {@link Checked#isUnbounded}. */
    public static String reason(Formula formula, Checked checked) {
        List<String> reasons = rewards(formula)
                .map(operator -> reason(operator, checked))
                .distinct()
                .toList();
        return reasons.size() == 1 ? reasons.get(0) : "one of the expected rewards in the property is infinite";
    }

    private static Stream<Operator> rewards(Formula formula) {
        if (formula instanceof Operator operator) {
            return operator.measure() instanceof Measure.Probability ? Stream.empty() : Stream.of(operator);
        }
        return Formulas.parts(formula).stream().flatMap(Infinities::rewards);
    }

    private static String reason(Operator operator, Checked checked) {
        Program program = checked.program();
        boolean isPositive = checked.isInfinite() || operator.measure() instanceof Measure.RewardUntil;
        boolean wantsIt = (Formulas.direction(operator) == Direction.MAX) == isPositive;
        String who = "";
        if (!program.players().isEmpty()) {
            who = wantsIt
                    ? "the coalition can see to it that "
                    : "whatever the coalition does, its opponents can see to it that ";
        } else if (program.kind() == Program.Kind.MDP) {
            who = wantsIt ? "under some scheduler, " : "under every scheduler, ";
        }
        // Only the methods for counters can see that a sum over infinitely many states diverges.
        boolean mayDiverge = checked.effort().engine() == Engine.ABSTRACTION
                && checked.settings().refinement().triesShortcuts()
                && program.variables().stream().map(Variable::range).anyMatch(range -> range == null);
        return who
                + (operator.measure() instanceof Measure.RewardUntil
                        ? "the target is missed with positive probability"
                        : "rewards are collected for ever with positive probability")
                + (mayDiverge ? " (or ever longer runs make the sum diverge)" : "");
    }
}
