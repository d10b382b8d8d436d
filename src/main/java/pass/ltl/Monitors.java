package pass.ltl;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import pass.model.Budget;
import pass.model.Command.Assignment;
import pass.model.Direction;
import pass.model.Expr;
import pass.model.Exprs;
import pass.model.Formula;
import pass.model.Formula.Atom;
import pass.model.Formula.Compound;
import pass.model.Formula.Limit;
import pass.model.Formula.Temporal;
import pass.model.GaveUpException;
import pass.model.InputException;
import pass.model.Op;
import pass.model.Payoff;
import pass.model.Program;
import pass.model.Query;
import pass.model.Rewards;
import pass.model.Span;
import pass.model.Variable;

/** Reduces a path formula to a plain query on a program with more variables, which every engine answers. */
public final class Monitors {
    private Monitors() {}

    /** A program with a monitor, and what to ask of it. */
    public record Monitored(
            Program program,
            Payoff payoff,
            Expr stay,
            Expr goal,
            @Nullable Rewards rewards,
            Span span) {
        public Query query(Direction direction, Set<Integer> opponents) {
            return new Query(payoff, direction, stay, goal, rewards, opponents, span);
        }

        /** For the runs that do not reach the goal. */
        private Monitored not() {
            Payoff other = payoff == Payoff.SAFETY ? Payoff.REACHABILITY : Payoff.SAFETY;
            return new Monitored(
                    program, other, Exprs.not(goal), Exprs.and(Exprs.not(goal), Exprs.not(stay)), null, span);
        }
    }

    /**
     * For the probability of a path formula, or with {@code rewards} for what is collected until it is fulfilled. Empty
     * if it has operators inside, bounds continuous time, is neither co-safe nor safe, or needs a large automaton.
     */
    public static Optional<Monitored> of(
            Program program, Formula path, @Nullable Rewards rewards, Span span, Budget budget) {
        if (!isOverAtoms(path, program)) {
            return Optional.empty();
        } else if (rewards == null && path instanceof Compound not && not.op() == Op.NOT) {
            return of(program, not.args().get(0), null, span, budget).map(Monitored::not);
        } else if (path instanceof Temporal temporal
                && !temporal.limits().isEmpty()
                && temporal.right() instanceof Atom right
                && (temporal.left() == null || temporal.left() instanceof Atom)
                && (rewards == null || isUntil(temporal))) {
            Expr left = temporal.left() instanceof Atom atom ? atom.expr() : Exprs.TRUE;
            return Optional.of(bounded(program, temporal, left, right.expr(), rewards, span));
        }
        PathFormula formula =
                rewards == null ? PathFormula.of(path, program.kind()) : PathFormula.endingReward(path, program.kind());
        try {
            return formula.isCoSafe() || formula.isSafe()
                    ? Optional.of(byAutomaton(program, formula, rewards, span, budget))
                    : Optional.empty();
        } catch (GaveUpException tooLarge) {
            return Optional.empty();
        }
    }

    /** The program with some {@link Variable#taken} variables. All are false at first, and after a deadlock's step. */
    public static Program withActions(Program program, Set<Variable> taken, Span span) {
        List<Variable> flags =
                taken.stream().sorted(Comparator.comparing(Variable::name)).toList();
        Observed observed = new Observed(program, span);
        flags.forEach(observed::declare);
        observed.observe(action -> List.of(observed.command(
                Exprs.TRUE,
                flags.stream()
                        .map(flag -> new Assignment(flag, Exprs.of(flag.equals(Variable.taken(action))), span))
                        .toList())));
        observed.idleWhile(Exprs.or(flags));
        return observed.program();
    }

    /** Whether only a monitor can check the formula, because it bounds a reward. */
    public static boolean isNeededFor(Formula path) {
        if (path instanceof Compound not && not.op() == Op.NOT) {
            return isNeededFor(not.args().get(0));
        }
        return path instanceof Temporal temporal
                && temporal.limits().stream().anyMatch(limit -> limit.rewards() != null);
    }

    private static boolean isOverAtoms(Formula path, Program program) {
        if (path instanceof Temporal temporal) {
            return (program.kind() != Program.Kind.CTMC
                            || temporal.limits().stream().allMatch(limit -> limit.rewards() != null))
                    && (temporal.left() == null || isOverAtoms(temporal.left(), program))
                    && isOverAtoms(temporal.right(), program);
        }
        return path instanceof Compound compound
                ? compound.args().stream().allMatch(arg -> isOverAtoms(arg, program))
                : path instanceof Atom;
    }

    private static boolean isUntil(Temporal temporal) {
        return temporal.operator() == Temporal.Operator.UNTIL || temporal.operator() == Temporal.Operator.EVENTUALLY;
    }

    private static Monitored byAutomaton(
            Program program, PathFormula formula, @Nullable Rewards rewards, Span span, Budget budget) {
        AutomatonMonitor monitor = new AutomatonMonitor(formula, budget);
        Observed observed = new Observed(program, span);
        monitor.addTo(observed);
        Payoff payoff = rewards != null ? Payoff.REWARD : formula.isCoSafe() ? Payoff.REACHABILITY : Payoff.SAFETY;
        Expr stay = Exprs.not(monitor.reaching(Automaton.REJECT));
        return new Monitored(observed.program(), payoff, stay, monitor.reaching(Automaton.ACCEPT), rewards, span);
    }

    /** Each operator is an until, or the negation of one with the same bounds. */
    private static Monitored bounded(
            Program program, Temporal temporal, Expr left, Expr right, @Nullable Rewards rewards, Span span) {
        List<Expr> stay = new ArrayList<>(List.of(
                switch (temporal.operator()) {
                    case RELEASE -> Exprs.not(left);
                    case WEAK_UNTIL -> Exprs.and(left, Exprs.not(right));
                    default -> left;
                }));
        List<Expr> goal = new ArrayList<>(List.of(
                switch (temporal.operator()) {
                    case GLOBALLY, RELEASE -> Exprs.not(right);
                    case WEAK_UNTIL -> Exprs.and(Exprs.not(left), Exprs.not(right));
                    default -> right;
                }));
        Observed observed = new Observed(program, span);
        for (List<Limit> limits : byCount(program, temporal)) {
            Counter counter = new Counter("#count" + goal.size(), limits, temporal.span());
            counter.addTo(observed);
            stay.add(0, counter.mayGoOn());
            goal.add(0, counter.isWithin());
        }
        Payoff payoff = rewards == null ? Payoff.REACHABILITY : Payoff.REWARD;
        Monitored until = new Monitored(observed.program(), payoff, Exprs.and(stay), Exprs.and(goal), rewards, span);
        return isUntil(temporal) ? until : until.not();
    }

    private static List<List<Limit>> byCount(Program program, Temporal temporal) {
        Map<Optional<Rewards>, List<Limit>> groups = new LinkedHashMap<>();
        for (Limit limit : temporal.limits()) {
            Rewards rewards = limit.rewards();
            if (program.kind() == Program.Kind.CTMC
                    && rewards != null
                    && rewards.items().stream().anyMatch(item -> item.action() == null)) {
                throw new InputException(
                        temporal.span(),
                        "bounds on rewards that grow with continuous time are not supported",
                        "hint: in a CTMC, a bounded reward may be paid on actions only");
            }
            groups.computeIfAbsent(Optional.ofNullable(rewards), unused -> new ArrayList<>())
                    .add(limit);
        }
        return List.copyOf(groups.values());
    }
}
