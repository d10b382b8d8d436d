package pass.check;

import java.util.Locale;
import pass.logic.Formulas;
import pass.model.Formula;
import pass.model.Formula.Filter;
import pass.model.Formula.Measure;
import pass.model.Formula.Operator;
import pass.model.Formula.Temporal;
import pass.model.InputException;

/** Names what an engine cannot check. */
final class Refusals {
    private Refusals() {}

    static InputException ofAbstraction(Formula formula) {
        return new InputException(
                formula.span(),
                "the abstraction engine cannot check " + name(formula),
                "hint: the explicit engine can, and --engine=auto picks it");
    }

    private static String name(Formula formula) {
        if (formula instanceof Filter filter) {
            return "filter(" + filter.kind().name().toLowerCase(Locale.ROOT) + ", ...) over these states";
        } else if (formula instanceof Formula.Quantified) {
            return "E and A";
        } else if (!(formula instanceof Operator operator)) {
            return "this expression over several initial states";
        } else if (!Formulas.operands(operator).stream().allMatch(Formula.Atom.class::isInstance)) {
            return "nested operators";
        } else {
            return name(operator.measure());
        }
    }

    private static String name(Measure measure) {
        if (measure instanceof Measure.Probability probability) {
            return probability.path() instanceof Temporal temporal
                            && !temporal.limits().isEmpty()
                            && Formulas.parts(temporal).stream().allMatch(Formula.Atom.class::isInstance)
                    ? "bounds on continuous time"
                    : "an LTL formula that is neither co-safe nor safe, or has a large automaton";
        } else if (measure instanceof Measure.RewardUntil) {
            return "rewards until this LTL formula";
        } else if (measure instanceof Measure.RewardBefore) {
            return "Fc and F0";
        } else if (measure instanceof Measure.CumulativeReward) {
            return "cumulative rewards (C)";
        }
        return measure instanceof Measure.InstantReward ? "instantaneous rewards (I)" : "long-run averages (S)";
    }
}
