package pass.explain;

import pass.logic.Formulas;
import pass.model.Budget;
import pass.model.Formula;
import pass.model.Formula.Temporal;
import pass.model.GaveUpException;
import pass.model.InputException;
import pass.model.Program;
import pass.refine.Demand;
import pass.refine.Estimate;

/** Strategies that are checked to achieve an answer. */
public final class Strategies {
    private static final double PATIENCE = 20;

    private Strategies() {}

    /** Throws {@link InputException} unless the property is one that a table of states and moves can achieve. */
    public static void requireTable(Formula formula, Program program) {
        inquiry(formula, program);
    }

    /** Throws {@link GaveUpException} if no strategy can be shown to achieve the answer, which must be no failure. */
    public static StrategyTable of(Formula formula, Checked checked, Budget budget) {
        Inquiry inquiry = inquiry(formula, checked.program());
        if (inquiry.threshold() != null && checked.verdict() == null) {
            throw new GaveUpException("the threshold was not decided");
        }
        Estimate answer = checked.estimate();
        try (SolvedGame solved = new SolvedGame(inquiry, checked.settings())) {
            checked.build(solved, estimate -> isAsGood(estimate, answer, solved), PATIENCE, budget);
            Estimate own = solved.evaluation().estimate();
            boolean hasSettled = solved.task().demand().isMetBy(own);
            if (!hasSettled && !isAsGood(own, answer, solved)) {
                throw new GaveUpException(
                        solved.round() != null
                                ? "the methods for long counters gave this answer, and they name no moves;"
                                        + " refinement alone did not get there soon (--refine-only lets it go on)"
                                : "the model is too large unless dead variables are reset, which a table cannot tell");
            }
            // A threshold's bounds are only as close as it took to decide it, and may be another engine's.
            Estimate aim = inquiry.threshold() != null ? own : answer;
            Synthesis synthesis = new Synthesis(solved, aim, budget);
            if (!synthesis.sides().stream().allMatch(Synthesis.Side::achievesAnswer)) {
                throw new GaveUpException(
                        "the best moves cannot be told from the others, and none that were tried achieve the answer");
            }
            return new StrategyTable(solved, synthesis, budget);
        }
    }

    /** Whether a game decides the threshold, or else has the answer's bounds on every side that needs a strategy. */
    private static boolean isAsGood(Estimate estimate, Estimate answer, SolvedGame solved) {
        Demand demand = solved.task().demand();
        return demand.threshold() != null
                ? demand.isMetBy(estimate)
                : Synthesis.wishes(solved.task()).stream()
                        .allMatch(wish -> Synthesis.achieves(estimate, wish, answer, demand));
    }

    private static Inquiry inquiry(Formula formula, Program program) {
        if (program.kind() != Program.Kind.MDP) {
            throw new InputException(formula.span(), "a " + program.kind() + " has no choices, and so no strategy");
        }
        Inquiry inquiry = Inquiry.memoryless(formula, program)
                .orElseThrow(() -> new InputException(
                        formula.span(),
                        needsMemory(formula) || Inquiry.asksAboutActions(formula, program)
                                ? "a strategy for this property may need memory, which a table of states does not have"
                                : "no strategy can be exported for this kind of property",
                        "hint: strategies are exported for P with an unbounded F, G, U, W or R, and R and T with F,"
                                + " in the initial states"));
        if (inquiry.spansSchedulers()) {
            throw new InputException(
                    formula.span(),
                    "a strategy needs an aim",
                    "hint: write Pmin=? or Pmax=?, and likewise for R and T");
        }
        return inquiry;
    }

    /** Whether the best move may depend on the steps taken, the reward collected or the states seen so far. */
    private static boolean needsMemory(Formula formula) {
        if (formula instanceof Formula.Operator operator
                && (operator.measure() instanceof Formula.Measure.InstantReward
                        || (operator.measure() instanceof Formula.Measure.CumulativeReward sum && sum.limit() != null)
                        || (operator.measure() instanceof Formula.Measure.RewardBefore before
                                && before.onlyIfReached()))) {
            return true;
        } else if (formula instanceof Temporal temporal
                && (!temporal.limits().isEmpty() || temporal.operator() == Temporal.Operator.NEXT)) {
            return true;
        }
        boolean isPath = formula instanceof Temporal || formula instanceof Formula.Compound;
        return Formulas.parts(formula).stream()
                .anyMatch(part -> (isPath && part instanceof Temporal) || needsMemory(part));
    }
}
