package pass.explore;

import java.util.List;
import java.util.function.Function;
import pass.game.Weights;
import pass.model.Expr;
import pass.model.Real;
import pass.model.UndefinedException;
import pass.model.Valuation;

/** A function of the states of a {@link StateSpace}, as generated code. For one thread. */
public final class StateFunction {
    private final StateSpace space;
    private final Function<Valuation, Integer> interpreted;
    private final long[] packed;
    private final Memos memos;
    private final int routine;

    private StateFunction(
            StateSpace space, Function<ExprCompiler, Code> code, Function<Valuation, Integer> interpreted) {
        this.space = space;
        this.interpreted = interpreted;
        Assembler assembler = new Assembler();
        ExprCompiler exprs = new ExprCompiler(space.layout(), assembler);
        routine = exprs.routine(code.apply(exprs));
        Routines routines = assembler.load(new Code.Constant(0), exprs.allRoutines());
        packed = new long[space.layout().words()];
        memos = new Memos(exprs.recipes(), routines, space.layout(), packed);
    }

    /** Gives 1 where the condition holds, and 0 elsewhere. */
    public static StateFunction of(StateSpace space, Expr condition) {
        return new StateFunction(space, exprs -> exprs.compile(condition), state -> state.satisfies(condition) ? 1 : 0);
    }

    /** Gives the place in {@code table} of a number that depends on a state through {@code inputs} alone. */
    public static StateFunction of(
            StateSpace space, List<Expr> inputs, Function<Valuation, Real> number, Weights table) {
        Function<Valuation, Integer> id = state -> table.id(number.apply(state));
        return new StateFunction(
                space, exprs -> new Code.Recall(exprs.memo(inputs, state -> new long[] {id.apply(state)})), id);
    }

    /** Throws what the interpreter throws where there is no value. */
    public int apply(int state) {
        space.read(state, packed);
        try {
            return (int) memos.evaluate(routine);
        } catch (ArithmeticException | UndefinedException beyondTheCode) {
            return interpreted.apply(space.layout().unpack(packed));
        }
    }
}
