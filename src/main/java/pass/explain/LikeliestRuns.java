package pass.explain;

import java.math.BigDecimal;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import pass.check.Answer;
import pass.check.Checker;
import pass.check.Listener;
import pass.explain.Explanation.Evidence;
import pass.explain.Explanation.Fate;
import pass.explain.Explanation.Likeliest;
import pass.explain.Explanation.Scheduler;
import pass.model.Bounds;
import pass.model.Budget;
import pass.model.Direction;
import pass.model.Exprs;
import pass.model.Formula;
import pass.model.Formula.Atom;
import pass.model.Formula.Relation;
import pass.model.Formula.Temporal;
import pass.model.Formula.Threshold;
import pass.model.Payoff;
import pass.model.Program;
import pass.model.Property;
import pass.model.Query;
import pass.model.Rational;
import pass.model.Span;
import pass.model.Valuation;
import pass.refine.Demand;
import pass.refine.Estimate;

/** Picks the runs that say most about the answer to a query, and lists the likeliest of them. */
final class LikeliestRuns {
    private static final int LISTED = 3;
    private static final int LISTED_EVIDENCE = 10;
    private static final int COUNTED_EVIDENCE = 10_000;

    private final Checked checked;
    private final Budget budget;

    LikeliestRuns(Checked checked, Budget budget) {
        this.checked = checked;
        this.budget = budget;
    }

    Likeliest of(Inquiry inquiry) {
        Query query = inquiry.query();
        boolean isSafety = query.payoff() == Payoff.SAFETY;
        if (query.payoff() == Payoff.REWARD && checked.isInfinite()) {
            // Asked as staying away from the target, a tiny probability of missing it keeps its digits.
            Query away = new Query(
                    Payoff.SAFETY,
                    query.direction(),
                    Exprs.not(query.goal()),
                    Exprs.FALSE,
                    null,
                    query.opponents(),
                    query.span());
            Direction end = checked.isRange() ? Direction.MAX : inquiry.end();
            return list(new Inquiry(inquiry.program(), away, List.of(end), null, false), Fate.MISSES, true, null);
        }
        Threshold refuted =
                Boolean.FALSE.equals(checked.verdict()) && query.rewards() == null ? inquiry.threshold() : null;
        // Unless a threshold says otherwise, runs are shown up to a target or a violation, if there can be one.
        boolean succeeds = refuted != null
                ? refuted.relation().isUpperBound()
                : query.rewards() != null || (!isSafety && checked.bounds().upper() > 0);
        boolean hasTarget = !isSafety
                && inquiry.program().variables().equals(checked.program().variables());
        Fate fate = hasTarget ? (succeeds ? Fate.REACHES : Fate.MISSES) : succeeds ? Fate.SATISFIES : Fate.VIOLATES;
        return list(inquiry.narrowed(), fate, succeeds == isSafety, refuted);
    }

    private Likeliest list(Inquiry inquiry, Fate fate, boolean avoids, @Nullable Threshold refuted) {
        Query query = inquiry.query();
        try (SolvedGame solved = new SolvedGame(inquiry, checked.settings())) {
            boolean hasChoices = inquiry.program().kind() == Program.Kind.MDP;
            // Unless it must pick a move or a start, or tell where a fate is certain, any game is a true guide.
            int rounds = hasChoices || avoids || checked.hasSeveralStarts()
                    ? Integer.MAX_VALUE
                    : checked.effort().refinements() + 1;
            Demand demand = solved.task().demand();
            checked.build(
                    solved,
                    estimate -> demand.isMetBy(estimate) || solved.rounds() >= rounds,
                    Explainer.PATIENCE,
                    budget);
            Estimate own = solved.evaluation().estimate();
            Synthesis synthesis = hasChoices ? new Synthesis(solved, own, budget) : null;
            Course course = Course.likeliest(solved, synthesis == null ? null : synthesis.profile(), avoids, budget);
            int initial = solved.initialState(inquiry.end());
            Valuation start = solved.concrete(initial);
            Bounds total = course.probability(initial, budget);
            if (!demand.tolerance().isMetBy(total)
                    && query.rewards() == null
                    && query.opponents().isEmpty()) {
                total = total.intersect(limits(inquiry, fate, avoids));
            }
            boolean isBest = synthesis != null
                    && synthesis.sides().stream().allMatch(Synthesis.Side::achievesAnswer)
                    && (demand.tolerance().isMetBy(own.end(inquiry.end()))
                            || own.end(inquiry.end()).width() == 0);
            // One more than is listed tells whether the list is complete.
            RunSearch search = new RunSearch(course, start, 1 + (refuted == null ? LISTED : COUNTED_EVIDENCE), budget);
            Tally tally = new Tally(search);
            Evidence evidence = refuted == null ? null : refute(tally, refuted);
            if (evidence == null) {
                tally.fill(LISTED + 1);
            }
            List<Run> runs = tally.first(evidence == null ? LISTED : LISTED_EVIDENCE, query.rewards()).stream()
                    .map(run -> run.within(checked.program()))
                    .toList();
            if (runs.isEmpty()) {
                budget.check();
            }
            BigDecimal mass = runs.stream()
                    .map(Run::probability)
                    .reduce(BigDecimal.ZERO, (a, b) -> a.add(b, RunSearch.ROUNDED_DOWN));
            boolean isComplete = search.isExhausted() && runs.size() == tally.size();
            return new Likeliest(
                    fate,
                    avoids,
                    scheduler(query, isBest),
                    start,
                    checked.hasSeveralStarts(),
                    runs,
                    mass,
                    total,
                    isComplete,
                    evidence);
        }
    }

    /** What the checker, with its methods for counters, proves of a fate under any scheduler and from any start. */
    private Bounds limits(Inquiry inquiry, Fate fate, boolean avoids) {
        Query query = inquiry.query();
        boolean isOfReward = fate == Fate.MISSES && query.payoff() == Payoff.SAFETY;
        Bounds value = isOfReward ? missing(inquiry) : checked.bounds();
        boolean isOnlyValue = inquiry.program().kind() != Program.Kind.MDP;
        boolean isOnlyStart = !checked.hasSeveralStarts();
        Predicate<Direction> holds =
                end -> (isOnlyValue || query.direction() == end) && (isOnlyStart || inquiry.end() == end);
        Bounds success = new Bounds(
                holds.test(Direction.MIN) ? Math.max(0, value.lower()) : 0,
                holds.test(Direction.MAX) ? Math.min(1, value.upper()) : 1);
        return avoids == (query.payoff() == Payoff.SAFETY)
                ? success
                : Bounds.exactly(1).plus(success.negated());
    }

    private Bounds missing(Inquiry inquiry) {
        Query query = inquiry.query();
        Span span = query.span();
        Formula away = new Temporal(Temporal.Operator.GLOBALLY, null, new Atom(query.stay(), span), List.of(), span);
        Formula probability =
                new Formula.Operator(new Formula.Measure.Probability(away), query.direction(), null, span);
        Answer answer = new Checker(inquiry.program(), checked.settings(), Listener.SILENT)
                .check(
                        new Property(null, "", List.of(), probability, null),
                        checked.patience(Explainer.PATIENCE, budget));
        return answer instanceof Answer.Value value ? value.bounds() : new Bounds(0, 1);
    }

    /** A lower bound on success is an upper bound on failure. */
    private static Evidence refute(Tally tally, Threshold threshold) {
        Relation relation = threshold.relation();
        Rational allowed = relation.isUpperBound()
                ? threshold.value().upper()
                : Rational.ONE.subtract(threshold.value().lower());
        return tally.refute(allowed, relation.holds(0), COUNTED_EVIDENCE);
    }

    private Scheduler scheduler(Query query, boolean isBest) {
        if (checked.program().kind() != Program.Kind.MDP) {
            return Scheduler.NONE;
        } else if (!isBest) {
            return Scheduler.SOME;
        } else if (!query.opponents().isEmpty()) {
            return Scheduler.BOTH_SIDES;
        }
        return query.direction() == Direction.MAX ? Scheduler.MAXIMISING : Scheduler.MINIMISING;
    }
}
