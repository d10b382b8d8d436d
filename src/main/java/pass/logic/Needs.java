package pass.logic;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import pass.explore.Confinement;
import pass.model.Direction;
import pass.model.Exprs;
import pass.model.Formula;
import pass.model.Formula.Atom;
import pass.model.Formula.Measure;
import pass.model.Formula.Operator;
import pass.model.Formula.Temporal;
import pass.model.Influence;
import pass.model.Payoff;
import pass.model.Program;
import pass.model.Query;
import pass.model.Real;
import pass.model.Rewards;
import pass.model.Slice;
import pass.model.Type;
import pass.model.Variable;
import pass.solve.Horizon;

/**
 * How much of a model it takes to evaluate a formula in the initial states.
 *
 * @param query says where exploring stops, and which rewards are best collected along the way
 * @param steps how far runs are followed
 * @param takesFrontier whether a part of the model gives bounds
 * @param keepsRates whether it is a CTMC whose embedded chain is not needed
 * @param dropsMoves whether the slice lacks moves that have no influence, and may have deadlocks of its own
 */
record Needs(Slice slice, Query query, long steps, boolean takesFrontier, boolean keepsRates, boolean dropsMoves) {
    private static final double FEW_VALUATIONS = 1 << 23;

    static Needs of(Formula formula, Program program) {
        Operator main = mainOperator(formula);
        boolean keepsRates = program.kind() == Program.Kind.CTMC && hasOperator(formula) && readsOnlyRates(formula);
        Rewards rewards =
                main == null ? null : collected(main.measure(), program.kind() == Program.Kind.CTMC && !keepsRates);
        Query open = new Query(Payoff.REACHABILITY, Direction.MAX, Exprs.TRUE, Exprs.FALSE, null, formula.span());
        if (!isFlat(formula)) {
            return new Needs(
                    Slice.whole(program, paying(open, rewards)),
                    paying(open, rewards),
                    Horizon.ENDLESS,
                    false,
                    keepsRates,
                    false);
        }
        Query ends = formula instanceof Operator operator
                ? Queries.ends(operator, program.kind()).orElse(open)
                : open;
        List<Rewards.Item> read = new ArrayList<>();
        addRead(formula, read);
        long steps = steps(formula, program.kind());
        Query reading = paying(ends, new Rewards("", read));
        Program apart = keepsRates ? Influence.separate(program) : program;
        Program moves = keepsRates ? Influence.restrict(apart, reading) : apart;
        return new Needs(
                Slice.of(moves, reading),
                paying(ends, rewards),
                steps < 0 ? Horizon.ENDLESS : steps,
                steps >= 0,
                keepsRates,
                keepsRates && !moves.synchronisations().equals(apart.synchronisations()));
    }

    /** Whether it is a time-bounded formula of a CTMC with large variables, which may be far too large to build. */
    boolean suitsConfinement() {
        List<Variable> variables = slice.program().variables();
        return keepsRates
                && takesFrontier
                && variables.stream().anyMatch(Confinement::isLarge)
                && variables.stream().mapToDouble(Variable::size).reduce(1, (a, b) -> a * b) > FEW_VALUATIONS;
    }

    /** The latest time that the operators of a flat formula look at. */
    static double horizon(Formula formula) {
        Real end = null;
        if (formula instanceof Operator operator && operator.measure() instanceof Measure.Probability probability) {
            end = SimplePath.of(probability.path(), Program.Kind.CTMC)
                    .map(path -> path.window().to())
                    .orElse(null);
        } else if (formula instanceof Operator operator
                && operator.measure() instanceof Measure.InstantReward instant) {
            end = instant.time();
        } else if (formula instanceof Operator operator && operator.measure() instanceof Measure.CumulativeReward sum) {
            end = sum.limit();
        }
        return Formulas.parts(formula).stream()
                .mapToDouble(Needs::horizon)
                .reduce(end == null ? 0 : end.upper().roundUp(), Math::max);
    }

    private static Query paying(Query query, @Nullable Rewards rewards) {
        Payoff payoff = rewards == null ? Payoff.REACHABILITY : Payoff.REWARD;
        return new Query(payoff, query.direction(), query.stay(), query.goal(), rewards, query.span());
    }

    private static @Nullable Operator mainOperator(Formula formula) {
        if (formula instanceof Formula.Filter filter) {
            return mainOperator(filter.operand());
        }
        return formula instanceof Operator operator ? operator : null;
    }

    private static @Nullable Rewards collected(Measure measure, boolean isEmbedded) {
        boolean isOnEdges = isEmbedded ? countsJumps(measure) : !(measure instanceof Measure.InstantReward);
        return isOnEdges ? Formulas.rewards(measure) : null;
    }

    /** Whether all its operators are bounded in time or about the long run, so that jumps do not count. */
    private static boolean readsOnlyRates(Formula formula) {
        if (formula instanceof Operator operator) {
            Measure measure = operator.measure();
            boolean countsJumps = measure instanceof Measure.Probability probability
                    ? SimplePath.of(probability.path(), Program.Kind.CTMC)
                            .filter(path -> !path.countsSteps() && path.window().to() != null)
                            .isEmpty()
                    : countsJumps(measure);
            if (countsJumps) {
                return false;
            }
        }
        return !(formula instanceof Formula.Quantified)
                && Formulas.parts(formula).stream().allMatch(Needs::readsOnlyRates);
    }

    private static boolean hasOperator(Formula formula) {
        return formula instanceof Operator || Formulas.parts(formula).stream().anyMatch(Needs::hasOperator);
    }

    private static boolean countsJumps(Measure measure) {
        return measure instanceof Measure.RewardUntil
                || measure instanceof Measure.RewardBefore
                || (measure instanceof Measure.CumulativeReward cumulative && cumulative.limit() == null);
    }

    /** Whether it has no filter, and no operator inside another. */
    private static boolean isFlat(Formula formula) {
        if (formula instanceof Formula.Compound compound) {
            return compound.args().stream().allMatch(Needs::isFlat);
        }
        return !(formula instanceof Formula.Filter)
                && Formulas.operands(formula).stream().allMatch(Atom.class::isInstance);
    }

    /** All that the formula reads, in the form of rewards, for which a slice keeps its variables. */
    private static void addRead(Formula formula, List<Rewards.Item> read) {
        if (formula instanceof Atom atom) {
            read.add(
                    atom.type() == Type.BOOL
                            ? new Rewards.Item(null, atom.expr(), Exprs.of(1), atom.span())
                            : new Rewards.Item(null, Exprs.TRUE, atom.expr(), atom.span()));
        } else if (formula instanceof Operator operator) {
            Rewards rewards = Formulas.rewards(operator.measure());
            read.addAll(rewards == null ? List.of() : rewards.items());
        } else if (formula instanceof Temporal temporal) {
            for (Formula.Limit limit : temporal.limits()) {
                read.addAll(
                        limit.rewards() == null ? List.of() : limit.rewards().items());
            }
        }
        Formulas.parts(formula).forEach(part -> addRead(part, read));
    }

    /** Negative if the whole model is needed. */
    private static long steps(Formula formula, Program.Kind kind) {
        if (formula instanceof Operator operator) {
            return steps(operator.measure(), kind);
        }
        long most = formula instanceof Atom || formula instanceof Formula.Compound ? 0 : -1;
        for (Formula part : Formulas.parts(formula)) {
            long steps = steps(part, kind);
            most = most < 0 || steps < 0 ? -1 : Math.max(most, steps);
        }
        return most;
    }

    private static long steps(Measure measure, Program.Kind kind) {
        boolean countsSteps = kind != Program.Kind.CTMC;
        if (measure instanceof Measure.Probability probability) {
            Optional<SimplePath> path = SimplePath.of(probability.path(), kind);
            return path.isEmpty()
                    ? -1
                    : steps(path.get().window().to(), path.get().countsSteps());
        } else if (measure instanceof Measure.CumulativeReward cumulative && cumulative.limit() != null) {
            return steps(cumulative.limit(), countsSteps);
        }
        return measure instanceof Measure.InstantReward instant ? steps(instant.time(), countsSteps) : -1;
    }

    /** At least one, so that a fault in an initial state is an error for every operator. */
    private static long steps(@Nullable Real end, boolean countsSteps) {
        return end != null && countsSteps ? Math.max(1, Stepwise.count(end)) : Horizon.ENDLESS;
    }
}
