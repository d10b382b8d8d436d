package pass.explore;

import org.jspecify.annotations.Nullable;
import pass.game.Weights;
import pass.model.Interpreter;
import pass.model.Program;
import pass.model.Query;

/** A program and a query, ready to expand states. */
public final class CompiledProgram {
    private final Expander interpreted;

    /** With {@code steps}, each edge carries the number of its step. */
    public CompiledProgram(Program program, Query query, StateLayout layout, Weights weights, @Nullable Steps steps) {
        interpreted = new InterpretedExpander(new Interpreter(program), query, layout, weights, steps);
    }

    public Expander newExpander() {
        return interpreted;
    }
}
