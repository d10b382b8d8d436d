package pass.logic;

import java.util.BitSet;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import pass.game.SparseGame;
import pass.model.Bounds;
import pass.model.Budget;
import pass.model.Formula;
import pass.model.Formula.Measure;
import pass.model.Formula.Temporal;
import pass.model.GaveUpException;
import pass.model.Payoff;
import pass.model.Program;
import pass.model.Rewards;

/** Picks the algorithm for an operator, and gives it its operands as sets of states. */
final class Measurements {
    private final Question question;
    private final BuiltModel model;
    private final Function<Formula, Truth> truth;
    private final Budget budget;
    private final Program.Kind kind;

    Measurements(Question question, Function<Formula, Truth> truth, Budget budget) {
        this.question = question;
        this.model = question.model();
        this.truth = truth;
        this.budget = budget;
        this.kind = model.program().kind();
    }

    /** What is known before any work of an operator with these rewards, or with none. */
    static Bounds range(@Nullable Rewards rewards) {
        if (rewards == null) {
            return Term.UNKNOWN;
        }
        return rewards.mayBeNegative() ? Term.ANY_NUMBER : new Bounds(0, Double.POSITIVE_INFINITY);
    }

    Measurement of(Measure measure) {
        if (measure instanceof Measure.Probability probability) {
            return probability(probability.path());
        } else if (measure instanceof Measure.RewardUntil until) {
            return rewardUntil(until.rewards(), until.path());
        } else if (measure instanceof Measure.RewardBefore before) {
            return rewardBefore(before);
        } else if (measure instanceof Measure.LongRunProbability longRun) {
            Truth states = truth.apply(longRun.states());
            return either(states.isDecided(), atMost -> LongRun.probability(question, states.where(atMost)));
        } else if (measure instanceof Measure.LongRunReward longRun) {
            return LongRun.reward(question, longRun.rewards());
        } else if (measure instanceof Measure.InstantReward instant) {
            return kind == Program.Kind.CTMC
                    ? ContinuousTime.instantReward(question, instant.rewards(), instant.time())
                    : Stepwise.instantReward(question, instant.rewards(), instant.time(), budget);
        }
        Measure.CumulativeReward cumulative = (Measure.CumulativeReward) measure;
        if (cumulative.limit() == null) {
            return Total.of(question, question.game(cumulative.rewards(), budget), budget);
        }
        return kind == Program.Kind.CTMC
                ? ContinuousTime.cumulativeReward(question, cumulative.rewards(), cumulative.limit())
                : Stepwise.cumulativeReward(question, cumulative.rewards(), cumulative.limit(), budget);
    }

    private Measurement probability(Formula formula) {
        Optional<SimplePath> simple = SimplePath.of(formula, kind);
        if (simple.isPresent()) {
            SimplePath.Sets sets = simple.get().sets(truth, model.states());
            return either(sets.isDecided(), atMost -> probability(simple.get(), sets.path(atMost)));
        }
        Labelling labels = new Labelling(truth);
        Measurement least = Automata.probability(question, labels.label(formula, false), labels, budget);
        return labels.isDecided()
                ? least
                : new Between(least, Automata.probability(question, labels.label(formula, true), labels, budget));
    }

    private Measurement probability(SimplePath shape, Path path) {
        if (shape.isUnbounded()) {
            return Unbounded.of(question, question.game(), path.payoff(), path.stay(), path.goal());
        }
        return shape.countsSteps()
                ? Stepwise.probability(question, path, shape.window())
                : ContinuousTime.probability(question, path, shape.window());
    }

    /** The sooner the formula is fulfilled, the less is collected. */
    private Measurement rewardUntil(Rewards rewards, Formula formula) {
        Labelling labels = new Labelling(truth);
        Formula soonest = labels.label(formula, true);
        if (!labels.isDecided() && rewards.mayBeNegative()) {
            throw new GaveUpException("an inner threshold could not be decided");
        }
        return either(labels.isDecided(), atMost -> {
            Formula path = atMost ? labels.label(formula, false) : soonest;
            if (path instanceof Temporal temporal
                    && temporal.operator() == Temporal.Operator.EVENTUALLY
                    && temporal.limits().isEmpty()
                    && temporal.right() instanceof Formula.Atom goal) {
                BitSet all = Truth.constant(model.states(), true).sure();
                return Unbounded.of(question, question.game(rewards, budget), Payoff.REWARD, all, labels.apply(goal));
            }
            return Automata.reward(question, rewards, path, labels, budget);
        });
    }

    private Measurement rewardBefore(Measure.RewardBefore before) {
        Truth goal = truth.apply(before.goal());
        if (!goal.isDecided() && (before.onlyIfReached() || before.rewards().mayBeNegative())) {
            throw new GaveUpException("an inner threshold could not be decided");
        }
        SparseGame game = question.game(before.rewards(), budget);
        return before.onlyIfReached()
                ? new Wager(question, game, goal.sure(), budget)
                : either(goal.isDecided(), atMost -> Total.of(question, game.idlingIn(goal.where(!atMost)), budget));
    }

    private static Measurement either(boolean isDecided, Function<Boolean, Measurement> atMost) {
        return isDecided ? atMost.apply(false) : new Between(atMost.apply(false), atMost.apply(true));
    }
}
