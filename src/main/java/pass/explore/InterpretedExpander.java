package pass.explore;

import org.jspecify.annotations.Nullable;
import pass.game.StateKind;
import pass.game.Weights;
import pass.model.FaultException;
import pass.model.Interpreter;
import pass.model.Interpreter.Choice;
import pass.model.Interpreter.Outcome;
import pass.model.Query;
import pass.model.Real;
import pass.model.Valuation;

/** The oracle of the generated code, and its stand-in where an intermediate result needs more than 64 bits. */
record InterpretedExpander(
        Interpreter interpreter,
        Query query,
        StateLayout layout,
        Weights weights,
        @Nullable Steps steps,
        boolean keepsRates)
        implements Expander {
    InterpretedExpander(
            Interpreter interpreter, Query query, StateLayout layout, Weights weights, @Nullable Steps steps) {
        this(interpreter, query, layout, weights, steps, false);
    }

    @Override
    public StateKind expand(long[] state, Successors out) {
        Valuation source = layout.unpack(state);
        try {
            if (interpreter.isGoal(query, source)) {
                return StateKind.GOAL;
            } else if (!interpreter.stays(query, source)) {
                return StateKind.MISS;
            }
            for (Choice choice : interpreter.choices(query.rewards(), source, keepsRates)) {
                write(choice, source, out);
            }
            return StateKind.INNER;
        } catch (FaultException e) {
            return StateKind.FAULT;
        }
    }

    private void write(Choice choice, Valuation source, Successors out) {
        out.setOwner(choice.player());
        if (choice.isDeadlock()) {
            out.markDeadlock();
        }
        if (!choice.reward().equals(Real.ZERO)) {
            out.addReward(weights.id(choice.reward()));
        }
        for (Outcome outcome : choice.outcomes()) {
            int step = steps == null ? Successors.NO_STEP : steps.id(outcome.step());
            out.add(layout.pack(outcome.target(source)), 0, weights.id(outcome.weight()), step);
        }
        out.endMove();
    }
}
