package pass.logic;

import java.util.BitSet;
import java.util.function.IntFunction;
import pass.explore.StateNumbers;
import pass.game.SparseGame;
import pass.game.StateKind;
import pass.model.Bounds;
import pass.model.Box;
import pass.model.Budget;
import pass.model.Interval;
import pass.model.Payoff;
import pass.model.Real;
import pass.model.Rewards;
import pass.model.Tolerance;
import pass.solve.Values;
import pass.timed.Period;

/**
 * The operators of a CTMC that are bounded in time.
 *
 * <p>Where only the initial states are wanted, the model may be partial. A state without edges is then one in which
 * the path formula is decided (only if the window opens at 0), or a {@link pass.game.StateKind#FRONTIER frontier}
 * state, whose future is worth anything. The caller explores further while the bounds are too wide.
 */
final class ContinuousTime implements Measurement {
    private static final Bounds ZERO = Bounds.exactly(0);
    private static final Bounds ONE = Bounds.exactly(1);
    private static final Bounds ANY = new Bounds(0, 1);
    /** The share of the tolerance for the values at the time when the window opens. */
    private static final double INNER_SHARE = 0.15;

    private final Question question;
    private final Path path;
    private final Window window;
    /** The worth of a run that leaves early, or is undecided in the end. */
    private final Bounds undecided;

    private ContinuousTime(Question question, Path path, Window window) {
        this.question = question;
        this.path = path;
        this.window = window;
        undecided = path.payoff() == Payoff.SAFETY ? ONE : ZERO;
    }

    /** The window has an end, or opens after 0. */
    static Measurement probability(Question question, Path path, Window window) {
        return new ContinuousTime(question, path, window);
    }

    /** {@code C<=time}. */
    static Measurement cumulativeReward(Question question, Rewards rewards, Real time) {
        return (tolerance, budget) -> {
            SparseGame rates = question.model().rates(rewards, budget);
            BitSet moving = explored(rates);
            double[] lowers = rates.weights().lowers();
            double[] uppers = rates.weights().uppers();
            Bounds beyond = range(rewards, true).times(Bounds.of(time));
            IntFunction<Bounds> income = state -> rates.reward(rates.firstEdge(state), lowers, uppers);
            return new Period(rates, moving, state -> moving.get(state) ? ZERO : beyond, income, time)
                    .enclose(question.states(), tolerance, budget);
        };
    }

    /** {@code I=time}. */
    static Measurement instantReward(Question question, Rewards rewards, Real time) {
        return (tolerance, budget) -> {
            SparseGame rates = question.model().rates(null, budget);
            BitSet moving = explored(rates);
            StateNumbers numbers = question.model().stateRewards(rewards, budget);
            Bounds beyond = range(rewards, false);
            IntFunction<Bounds> worth =
                    state -> moving.get(state) ? new Bounds(numbers.lower(state), numbers.upper(state)) : beyond;
            return new Period(rates, moving, worth, Period.NOTHING, time).enclose(question.states(), tolerance, budget);
        };
    }

    @Override
    public Values enclose(Tolerance tolerance, Budget budget) {
        if (window.from().equals(Real.ZERO)) {
            return inside(budget).encloseProbabilities(question.states(), tolerance, budget);
        }
        Tolerance finer = tolerance.scaled(INNER_SHARE);
        Values later = window.to() == null
                ? unbounded().enclose(finer, budget.part(0.5))
                : inside(budget).encloseProbabilities(question.model().states(), finer, budget.part(0.5));
        return before(later, budget).encloseProbabilities(question.states(), tolerance, budget);
    }

    @Override
    public Values classify(Budget budget) {
        if (window.from().equals(Real.ZERO)) {
            return inside(budget).classify(question.states(), budget);
        }
        Values later = window.to() == null
                ? unbounded().classify(budget)
                : inside(budget).classify(question.model().states(), budget);
        return before(later == null ? new Values(0, ANY) : later, budget).classify(question.states(), budget);
    }

    private Measurement unbounded() {
        return Unbounded.of(question.inAllStates(), question.model().game(), path.payoff(), path.stay(), path.goal());
    }

    private Period inside(Budget budget) {
        SparseGame rates = question.model().rates(null, budget);
        BitSet moving = explored(rates);
        moving.and(path.stay());
        moving.andNot(path.goal());
        Real to = window.to();
        Real length = to == null || to.equals(window.from())
                ? Real.ZERO
                : to.add(window.from().negate());
        IntFunction<Bounds> worth = state ->
                path.goal().get(state) ? ONE : !path.stay().get(state) ? ZERO : moving.get(state) ? undecided : ANY;
        return new Period(rates, moving, worth, Period.NOTHING, length);
    }

    private Period before(Values later, Budget budget) {
        SparseGame rates = question.model().rates(null, budget);
        BitSet moving = explored(rates);
        moving.and(path.before());
        IntFunction<Bounds> worth =
                state -> moving.get(state) ? later.bounds(state) : path.before().get(state) ? ANY : undecided;
        return new Period(rates, moving, worth, Period.NOTHING, window.from());
    }

    private static BitSet explored(SparseGame game) {
        BitSet states = new BitSet(game.states());
        for (int state = 0; state < game.states(); state++) {
            if (game.kind(state) == StateKind.INNER) {
                states.set(state);
            }
        }
        return states;
    }

    /** From the text alone, 0 and what any state earns in a unit of time; actions may come at any rate. */
    private static Bounds range(Rewards rewards, boolean withActions) {
        Bounds sum = ZERO;
        for (Rewards.Item item : rewards.items()) {
            Box box = new Box().assume(item.guard());
            if (box != null && (withActions || item.action() == null)) {
                Interval values = box.of(item.value());
                Bounds bounds = ZERO.hull(new Bounds(end(values.low()), end(values.high())));
                sum = sum.plus(item.action() == null ? bounds : bounds.times(new Bounds(0, Double.POSITIVE_INFINITY)));
            }
        }
        return sum;
    }

    /** Beyond 53 bits, an end counts as none. */
    private static double end(long value) {
        return value > -(1L << 53) && value < 1L << 53 ? value : value * Double.POSITIVE_INFINITY;
    }
}
