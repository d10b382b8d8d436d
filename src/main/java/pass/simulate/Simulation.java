package pass.simulate;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import pass.logic.Formulas;
import pass.model.Bounds;
import pass.model.Budget;
import pass.model.Direction;
import pass.model.Formula;
import pass.model.Formula.Filter;
import pass.model.InputException;
import pass.model.Op;
import pass.model.Program;
import pass.model.Tolerance;
import pass.model.Type;

/** One property of a DTMC or a CTMC, compiled to be checked by sampling runs. */
public final class Simulation {
    /** Each is sampled on its own. */
    private static final int MOST_INITIAL_STATES = 1000;

    /** Estimates a state formula in one state. */
    @FunctionalInterface
    private interface Question {
        Estimate at(long[] state, double risk, long seed, Budget budget);
    }

    private final Machine machine;
    private final Tolerance tolerance;
    private final Consumer<Estimate> progress;
    private final SimulationOptions options;
    private final Trials trials;
    private final Filter.Kind joining;
    private final Question question;

    /**
     * Throws {@link InputException} for what simulation cannot check.
     *
     * @param progress hears estimates of single operators as they improve
     */
    public Simulation(
            Program program,
            Formula formula,
            SimulationOptions options,
            Tolerance tolerance,
            long memoryBytes,
            Consumer<Estimate> progress) {
        if (program.kind() == Program.Kind.MDP) {
            throw new InputException(
                    formula.span(),
                    "simulation cannot check " + (program.players().isEmpty() ? "an MDP" : "a game")
                            + ": a random scheduler estimates neither Pmin nor Pmax",
                    "hint: a model without a type is an MDP; 'dtmc' at its top picks among enabled commands uniformly");
        }
        this.tolerance = tolerance;
        this.progress = progress;
        this.options = options;
        machine = new Machine(program);
        trials = new Trials(machine, options, tolerance, memoryBytes);
        if (formula instanceof Filter filter && isOverInitialStates(filter, program)) {
            joining = filter.kind();
            question = question(filter.operand());
        } else {
            joining = formula.type() == Type.BOOL ? Filter.Kind.FORALL : Filter.Kind.RANGE;
            question = question(formula);
        }
        machine.load();
    }

    /** Throws {@link InputException} if a run meets a fault. A spent budget gives the estimate so far. */
    public Estimate estimate(Budget budget) {
        List<long[]> states = machine.initialStates(MOST_INITIAL_STATES, Budget.unlimited());
        double risk = 1 - options.confidence() - trials.nestedRisk();
        List<Estimate> parts = new ArrayList<>();
        for (long[] state : states) {
            long seed = Chance.derive(options.seed(), parts.size());
            parts.add(
                    question.at(state, risk / states.size(), seed, budget.part(1.0 / (states.size() - parts.size()))));
        }
        Estimate whole = parts.size() == 1 ? parts.get(0) : join(parts);
        Decision decision = whole.decision();
        return new Estimate(
                whole.value(),
                whole.bounds(),
                whole.isRange(),
                options.confidence(),
                whole.isGuaranteed() && trials.areNestedGuaranteed(),
                decision == null
                        ? null
                        : new Decision(
                                decision.verdict(),
                                Math.min(1, decision.pValue() + trials.nestedRisk()),
                                decision.indifference()),
                whole.work(),
                whole.shortfall());
    }

    public boolean hasMetDeadlock() {
        return machine.hasMetDeadlock;
    }

    private static boolean isOverInitialStates(Filter filter, Program program) {
        return Formulas.isInitial(filter.states(), program)
                && switch (filter.kind()) {
                    case MIN, MAX, RANGE, FORALL, EXISTS -> true;
                    default -> false;
                };
    }

    private Estimate join(List<Estimate> parts) {
        return switch (joining) {
            case MIN -> Estimates.extreme(Direction.MIN, parts);
            case MAX -> Estimates.extreme(Direction.MAX, parts);
            case FORALL -> Estimates.logic(Op.AND, parts, true);
            case EXISTS -> Estimates.logic(Op.OR, parts, true);
            default -> Estimates.range(parts);
        };
    }

    private Question question(Formula written) {
        Formula formula = Formulas.simplified(written);
        if (formula instanceof Formula.Atom atom) {
            return (state, risk, seed, budget) -> Estimates.certain(
                    Bounds.of(machine.layout.unpack(state).evaluate(atom.expr())), atom.type() == Type.BOOL);
        } else if (formula instanceof Formula.Operator operator) {
            Trial trial = trials.trial(operator);
            return (state, risk, seed, budget) -> {
                Crew crew = new Crew(machine, trial, state, seed, budget);
                return new Looks(risk, tolerance, options.runs())
                        .estimate(trial.statistic(), operator.threshold(), crew, progress)
                        .withSteps(crew.steps());
            };
        } else if (formula instanceof Formula.Compound compound && Trials.isLogic(compound)) {
            return logic(
                    compound.op(), compound.args().stream().map(this::question).toList());
        }
        throw Trials.refusal(formula);
    }

    private static Question logic(Op op, List<Question> operands) {
        return (state, risk, seed, budget) -> {
            List<Estimate> parts = new ArrayList<>();
            for (Question operand : operands) {
                Budget share = budget.part(1.0 / (operands.size() - parts.size()));
                parts.add(operand.at(state, risk / operands.size(), Chance.derive(seed, parts.size()), share));
            }
            return Estimates.logic(op, parts, false);
        };
    }
}
