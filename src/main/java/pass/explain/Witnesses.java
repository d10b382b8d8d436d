package pass.explain;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import pass.check.Checker;
import pass.check.Listener;
import pass.explain.Explanation.Remark;
import pass.model.Bounds;
import pass.model.Budget;
import pass.model.Direction;
import pass.model.Expr;
import pass.model.Exprs;
import pass.model.Formula;
import pass.model.Formula.Atom;
import pass.model.Formula.Filter;
import pass.model.Formula.Relation;
import pass.model.Formula.Temporal;
import pass.model.Formula.Threshold;
import pass.model.Op;
import pass.model.Payoff;
import pass.model.Program;
import pass.model.Property;
import pass.model.Query;
import pass.model.Real;
import pass.model.Span;
import pass.model.Type;

/** Finds single states that settle a claim, and shortest runs to them. */
final class Witnesses {
    private static final int LISTED_STATES = 10;

    private final Checked checked;
    private final Program program;
    private final Budget budget;

    Witnesses(Checked checked, Budget budget) {
        this.checked = checked;
        this.budget = budget;
        program = checked.program();
    }

    /** For claims about all reachable states that fail, and claims about some that hold. */
    Optional<Explanation> reachedState(Formula formula) {
        Boolean holds = checked.verdict();
        if (holds == null || Inquiry.asksAboutActions(formula, program)) {
            return Optional.empty();
        }
        String destination = holds ? "a state that satisfies it" : "a state that breaks it";
        if (formula instanceof Formula.Quantified quantified
                && quantified.universal() != holds
                && quantified.path() instanceof Temporal path
                && path.operator() == (holds ? Temporal.Operator.EVENTUALLY : Temporal.Operator.GLOBALLY)
                && path.limits().isEmpty()
                && path.right() instanceof Atom atom
                // From one of several initial states, a run says nothing of the others.
                && !(holds && checked.hasSeveralStarts())) {
            return Optional.of(shortest(holds ? atom.expr() : Exprs.not(atom.expr()), destination));
        } else if (formula instanceof Filter filter
                && filter.kind() == (holds ? Filter.Kind.EXISTS : Filter.Kind.FORALL)
                && filter.operand() instanceof Atom atom
                && filter.states() instanceof Atom states) {
            Expr wanted = Exprs.and(states.expr(), holds ? atom.expr() : Exprs.not(atom.expr()));
            return Optional.of(shortest(wanted, destination));
        }
        return Optional.empty();
    }

    Explanation shortest(Expr goal, String destination) {
        Query query = new Query(Payoff.REACHABILITY, Direction.MAX, Exprs.TRUE, goal, null, Span.NONE);
        Threshold positive = new Threshold(Relation.GT, Real.ZERO);
        Inquiry isReachable = new Inquiry(program, query, List.of(Direction.MAX), positive, false);
        try (SolvedGame solved = new SolvedGame(isReachable, checked.settings())) {
            checked.build(solved, solved.task().demand()::isMetBy, Explainer.PATIENCE, budget);
            if (Boolean.FALSE.equals(solved.evaluation().estimate().verdict())) {
                return new Remark("No run reaches " + destination + ".");
            }
            Course course = Course.shortest(solved, budget);
            int starts = solved.game().initialStates();
            int initial = IntStream.range(0, starts)
                    .boxed()
                    .min(Comparator.<Integer, Boolean>comparing(state ->
                                    solved.evaluation().solution().bounds(state).lower() == 0)
                            .thenComparingLong(course::costLeft))
                    .orElseThrow();
            RunSearch search = new RunSearch(course, solved.concrete(initial), 1, budget);
            RunSearch.Path path = search.next();
            if (path == null) {
                budget.check();
                return new Remark("No run to " + destination + " was found that is short enough to follow.");
            }
            Run run = search.run(path, null);
            boolean isOverall = !checked.hasSeveralStarts()
                    || IntStream.range(0, starts).allMatch(state -> course.costLeft(state) >= run.length());
            return new Explanation.Shortest(destination, run, isOverall);
        }
    }

    /** Has the checker print the states in which a failed property is false. */
    Optional<Explanation> breakers(Formula formula) {
        if (!Boolean.FALSE.equals(checked.verdict())) {
            return Optional.empty();
        }
        Span span = formula.span();
        Filter all = formula instanceof Filter filter && filter.kind() == Filter.Kind.FORALL ? filter : null;
        Formula broken = new Formula.Compound(Op.NOT, List.of(all == null ? formula : all.operand()), Type.BOOL, span);
        Formula states = all == null ? new Atom(program.init().expr(), span) : all.states();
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
        Filter print = new Filter(Filter.Kind.PRINT, broken, states, Type.BOOL, span);
        // Printing enumerates the whole model, which may have no end even where the check had.
        Budget patience = checked.patience(Explainer.PATIENCE, budget);
        new Checker(program, checked.settings(), listener)
                .check(new Property(null, "", List.of(), print, null), patience);
        patience.check();
        return first.isEmpty() ? Optional.empty() : Optional.of(new Explanation.Breakers(first, count[0]));
    }
}
