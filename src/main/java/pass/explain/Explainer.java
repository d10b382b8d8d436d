package pass.explain;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import pass.check.Checker;
import pass.check.Listener;
import pass.explain.Explanation.Evidence;
import pass.explain.Explanation.Fate;
import pass.explain.Explanation.Likeliest;
import pass.explain.Explanation.Remark;
import pass.explain.Explanation.Scheduler;
import pass.explore.InitialStates;
import pass.model.Bounds;
import pass.model.Budget;
import pass.model.Direction;
import pass.model.Expr;
import pass.model.Exprs;
import pass.model.Formula;
import pass.model.Formula.Atom;
import pass.model.Formula.Filter;
import pass.model.Formula.Measure;
import pass.model.Formula.Operator;
import pass.model.Formula.Relation;
import pass.model.Formula.Temporal;
import pass.model.Formula.Threshold;
import pass.model.GaveUpException;
import pass.model.Op;
import pass.model.Payoff;
import pass.model.Program;
import pass.model.Property;
import pass.model.Query;
import pass.model.Rational;
import pass.model.Real;
import pass.model.Span;
import pass.model.Type;
import pass.model.UndefinedException;
import pass.model.Valuation;
import pass.refine.Estimate;

/** Explains an answer that is no failure. Where it cannot, a {@link Remark} says why. */
public final class Explainer {
    private static final int LISTED_RUNS = 3;
    private static final int LISTED_EVIDENCE = 10;
    private static final int COUNTED_EVIDENCE = 10_000;
    private static final int LISTED_STATES = 10;
    private static final long ANY_LENGTH = Long.MAX_VALUE;
    private static final double PATIENCE = 4;

    private final Checked checked;
    private final Program program;
    private final Budget budget;

    public Explainer(Checked checked, Budget budget) {
        this.checked = checked;
        this.budget = budget;
        program = checked.program();
    }

    /** Whether the answer refutes a threshold on a probability, for which runs are evidence. */
    public static boolean hasEvidence(Formula formula, Checked checked) {
 return Boolean.FALSE.equals(checked.verdict()) && Inquiry.of(formula, checked.program())
                        .filter(inquiry -> inquiry.query().rewards() == null)
                        .isPresent();
    }

    public Explanation explain(Formula formula) {
        return orRemark(() -> Inquiry.of(formula, program)
                .map(this::query)
                .or(() -> stepBounded(formula))
                .or(() -> reachedState(formula))
                .or(() -> breakers(formula))
                .orElse(new Remark("No runs can be shown for this kind of property.")));
    }

    public Explanation deadlock() {
        return orRemark(() -> shortest(program.deadlock(), "a deadlock"));
    }

    private static Explanation orRemark(Supplier<Explanation> work) {
        try {
            return work.get();
        } catch (GaveUpException | UndefinedException cutShort) {
            return new Remark("No explanation: " + cutShort.getMessage() + ".");
        } catch (OutOfMemoryError full) {
            return new Remark("No explanation: the memory limit was reached.");
        }
    }

    private Explanation query(Inquiry inquiry) {
        Query query = inquiry.query();
        if (query.payoff() == Payoff.REWARD && checked.isInfinite()) {
            Query away = new Query(
                    Payoff.SAFETY, query.direction(), Exprs.not(query.goal()), Expr.FALSE, null, query.opponents(), query.span());
            Direction end = checked.isRange() ? Direction.MAX : inquiry.end();
            return likeliest(new Inquiry(away, List.of(end), null, false), Fate.MISSES, null, ANY_LENGTH);
        }
        boolean isSafety = query.payoff() == Payoff.SAFETY;
        Threshold refuted = Boolean.FALSE.equals(checked.verdict()) && query.rewards() == null ? inquiry.threshold() : null;
        // Without a threshold, runs show the fate that finite runs settle, unless no run has it.
        boolean showsSuccess = refuted != null
                ? refuted.relation().isUpperBound()
                : query.rewards() != null || (!isSafety && checked.bounds().upper() > 0);
        Fate fate = isSafety ? (showsSuccess ? Fate.STAYS : Fate.LEAVES) : showsSuccess ? Fate.REACHES : Fate.MISSES;
        return likeliest(inquiry.at(inquiry.end()), fate, refuted, ANY_LENGTH);
    }

    /** In a DTMC, these runs are the short ones among those of the property without its bound. */
    private Optional<Explanation> stepBounded(Formula formula) {
        if (program.kind() == Program.Kind.DTMC
                && !checked.isRange()
                && formula instanceof Operator operator
                && operator.measure() instanceof Measure.Probability probability
                && probability.path() instanceof Temporal path
                && path.operator() != Temporal.Operator.NEXT
                && path.limits().size() == 1
                && path.limits().get(0).rewards() == null
                && path.limits().get(0).relation().isUpperBound()) {
            Formula.Limit limit = path.limits().get(0);
            long steps = (long) limit.value().lower().approximate() - (limit.relation() == Relation.LT ? 1 : 0);
            Formula unbounded = new Temporal(path.operator(), path.left(), path.right(), List.of(), path.span());
            Threshold refuted = Boolean.FALSE.equals(checked.verdict()) ? operator.threshold() : null;
            return Inquiry.of(new Operator(new Measure.Probability(unbounded), null, null, operator.span()), program)
                    .filter(inquiry -> steps >= 0 && steps < ANY_LENGTH)
                    .map(inquiry -> {
                        boolean isSafety = inquiry.query().payoff() == Payoff.SAFETY;
                        boolean speaksAgainst = refuted != null && refuted.relation().isUpperBound() != isSafety;
                        return likeliest(inquiry, isSafety ? Fate.LEAVES : Fate.REACHES, speaksAgainst ? refuted : null, steps);
                    });
        }
        return Optional.empty();
    }

    private Explanation likeliest(Inquiry inquiry, Fate fate, @Nullable Threshold refuted, long maxSteps) {
        Query query = inquiry.query();
        try (SolvedGame solved = new SolvedGame(program, inquiry, checked.settings())) {
            checked.build(solved, estimate -> maxSteps < ANY_LENGTH, PATIENCE, budget);
            boolean hasSeveral = InitialStates.enumerate(program.variables(), program.init().expr(), 1, budget).isEmpty();
            if (maxSteps < ANY_LENGTH && hasSeveral) {
                return new Remark("With a bound on steps, runs are shown only for a single initial state.");
            }
            Estimate aim = solved.evaluation().estimate();
            Profile profile = program.kind() == Program.Kind.MDP ? new Synthesis(solved, aim, budget).profile() : null;
            Course course = Course.likeliest(solved, profile, fate, budget);
            int initial = solved.initialState(inquiry.end());
            Valuation start = solved.concrete(initial);
            Bounds total = maxSteps < ANY_LENGTH ? reported(fate) : course.probability(initial, budget);
            RunSearch search = new RunSearch(course, start, refuted == null ? LISTED_RUNS + 1 : COUNTED_EVIDENCE + 1, maxSteps, budget);
            Tally tally = new Tally(search);
            Evidence evidence = refuted == null ? null : refute(tally, refuted);
            if (evidence == null) {
                tally.fill(LISTED_RUNS + 1);
            }
            List<Run> runs = tally.first(evidence == null ? LISTED_RUNS : LISTED_EVIDENCE, query.rewards());
            BigDecimal mass = runs.stream()
                    .map(Run::probability)
                    .reduce(BigDecimal.ZERO, (a, b) -> a.add(b, RunSearch.ROUNDED_DOWN));
            boolean isComplete = search.isExhausted() && runs.size() == tally.size();
            return new Likeliest(fate, scheduler(query), start, hasSeveral, runs, mass, total, isComplete, evidence);
        }
    }

    private Bounds reported(Fate fate) {
        Bounds bounds = checked.bounds().intersect(new Bounds(0, 1));
        return fate == Fate.REACHES ? bounds : Bounds.exactly(1).plus(bounds.negated());
    }

    /** A lower bound on success is an upper bound on failure. */
    private static Evidence refute(Tally tally, Threshold threshold) {
        Relation relation = threshold.relation();
        Rational allowed = relation.isUpperBound()
                ? threshold.value().upper()
                : Rational.ONE.subtract(threshold.value().lower());
        return tally.refute(allowed, relation.holds(0), COUNTED_EVIDENCE);
    }

    private Scheduler scheduler(Query query) {
        if (program.kind() != Program.Kind.MDP) {
            return Scheduler.NONE;
        } else if (!query.opponents().isEmpty()) {
            return Scheduler.BOTH_SIDES;
        }
        return query.direction() == Direction.MAX ? Scheduler.MAXIMISING : Scheduler.MINIMISING;
    }

    /** For claims about all reachable states that fail, and claims about some that hold. */
    private Optional<Explanation> reachedState(Formula formula) {
        Boolean holds = checked.verdict();
        Expr wanted = null;
        if (holds != null
                && formula instanceof Formula.Quantified quantified
                && quantified.universal() != holds
                && quantified.path() instanceof Temporal path
                && path.operator() == (holds ? Temporal.Operator.EVENTUALLY : Temporal.Operator.GLOBALLY)
                && path.limits().isEmpty()
                && path.right() instanceof Atom atom) {
            wanted = holds ? atom.expr() : Exprs.not(atom.expr());
        } else if (holds != null
                && formula instanceof Filter filter
                && filter.kind() == (holds ? Filter.Kind.EXISTS : Filter.Kind.FORALL)
                && filter.operand() instanceof Atom atom
                && filter.states() instanceof Atom states) {
            wanted = Exprs.and(states.expr(), holds ? atom.expr() : Exprs.not(atom.expr()));
        }
        String destination = Boolean.TRUE.equals(holds) ? "a state that satisfies it" : "a state that breaks it";
        return Optional.ofNullable(wanted).filter(goal -> Inquiry.isOver(program, goal)).map(goal -> shortest(goal, destination));
    }

    private Explanation shortest(Expr goal, String destination) {
        Query query = new Query(Payoff.REACHABILITY, Direction.MAX, Expr.TRUE, goal, null, Span.NONE);
        Inquiry isReachable = new Inquiry(query, List.of(Direction.MAX), new Threshold(Relation.GT, Real.ZERO), false);
        try (SolvedGame solved = new SolvedGame(program, isReachable, checked.settings())) {
            checked.build(solved, estimate -> false, PATIENCE, budget);
            if (Boolean.FALSE.equals(solved.evaluation().estimate().verdict())) {
                return new Remark("No run reaches " + destination + ".");
            }
            Course course = Course.shortest(solved, budget);
            int initial = 0;
            for (int state = 1; state < solved.game().initialStates(); state++) {
                boolean isSure = solved.evaluation().solution().bounds(state).lower() > 0;
                boolean wasSure = solved.evaluation().solution().bounds(initial).lower() > 0;
                initial = isSure && (!wasSure || course.costLeft(state) < course.costLeft(initial)) ? state : initial;
            }
            RunSearch search = new RunSearch(course, solved.concrete(initial), 1, ANY_LENGTH, budget);
            RunSearch.Path path = search.next();
            budget.check();
            return path == null
                    ? new Remark("No run to " + destination + " was found that is short enough to follow.")
                    : new Explanation.Shortest(destination, search.run(path, null));
        }
    }

    /** Has the checker print the states in which a failed property is false. */
    private Optional<Explanation> breakers(Formula formula) {
        if (!Boolean.FALSE.equals(checked.verdict())) {
            return Optional.empty();
        }
        Filter all = formula instanceof Filter filter && filter.kind() == Filter.Kind.FORALL ? filter : null;
        Formula broken = new Formula.Compound(Op.NOT, List.of(all == null ? formula : all.operand()), Type.BOOL, formula.span());
        Formula states = all == null ? new Atom(program.init().expr(), formula.span()) : all.states();
        List<String> first = new ArrayList<>();
        long[] count = {0};
        Listener listener = new Listener() {
            @Override
            public void printed(String state, Type type, Bounds value) {
                if (value.lower() == 1 && count[0]++ < LISTED_STATES) {
                    first.add(state);
                }
            }
        };
        Filter print = new Filter(Filter.Kind.PRINT, broken, states, Type.BOOL, formula.span());
        new Checker(program, checked.settings(), listener).check(new Property(null, "", List.of(), print, null), budget);
        budget.check();
        return first.isEmpty() ? Optional.empty() : Optional.of(new Explanation.Breakers(first, count[0]));
    }
}
