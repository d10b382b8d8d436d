package pass.explore;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToLongFunction;
import pass.model.Expr;
import pass.model.Program;

/** Generates code for following single runs: the guards of a program and any expressions, with reals as doubles. */
public final class RunCompiler {
    private final Program program;
    private final StateLayout layout;
    private final Assembler assembler = new Assembler();
    private final ExprCompiler exprs;
    private final Map<Expr, Integer> routines = new HashMap<>();

    public RunCompiler(Program program) {
        this.program = program;
        layout = StateLayout.floating(program.variables());
        exprs = new FloatingCompiler(layout, assembler);
    }

    public StateLayout layout() {
        return layout;
    }

    /** The number by which {@link Reader#evaluate} knows an expression. */
    public int routine(Expr expr) {
        return routines.computeIfAbsent(expr, unused -> exprs.routine(exprs.compile(expr)));
    }

    /** Call it once, after the last {@link #routine}. */
    public Loaded load() {
        Code enable = new GuardCompiler(exprs, assembler).enabledCommands(program);
        Routines code = assembler.load(enable, exprs.allRoutines());
        List<Memos.Recipe> recipes = exprs.recipes();
        return (state, draws) -> new Reader(code, new Memos(recipes, code, layout, state), state, draws);
    }

    /** The loaded code. Safe for several threads. */
    @FunctionalInterface
    public interface Loaded {
        /** Reads whatever {@code state} holds at the time; {@code draws} gives a double's bits by a draw's serial. */
        Reader reader(long[] state, IntToLongFunction draws);
    }

    /**
     * Runs the code on one thread. Throws {@link ArithmeticException} or {@link pass.model.UndefinedException} where
     * the interpreter must take over.
     */
    public static final class Reader implements IntToLongFunction {
        private static final int[] UNUSED = {};

        private final Routines code;
        private final Memos memos;
        private final long[] state;
        private final IntToLongFunction draws;

        private Reader(Routines code, Memos memos, long[] state, IntToLongFunction draws) {
            this.code = code;
            this.memos = memos;
            this.state = state;
            this.draws = draws;
        }

        /** An integer, a truth value as 0 or 1, or the bits of a finite double. */
        public long evaluate(int routine) {
            return code.evaluate(state, this, UNUSED, routine);
        }

        /**
         * Lists the enabled commands of the enabled synchronisations, numbered as they occur in those, and returns
         * their count. Where a synchronisation has several parts, its commands stand together, part by part.
         */
        public int enabled(int[] commands) {
            return (int) code.enable(state, this, commands, 0);
        }

        /** For the generated code, which recalls draws as negative memos. */
        @Override
        public long applyAsLong(int memo) {
            return memo < 0 ? draws.applyAsLong(~memo) : memos.applyAsLong(memo);
        }
    }
}
