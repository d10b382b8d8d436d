package pass.explore;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import pass.model.Command;
import pass.model.Expr;
import pass.model.Real;
import pass.model.Type;
import pass.model.UndefinedException;
import pass.model.Valuation;

class RunCompilerTest {
    @Test
    void givesWhatTheInterpreterGivesOrGivesUp() {
        int compared = 0;
        for (int seed = 0; seed < 150; seed++) {
            RandomPrograms random = RandomPrograms.dense(seed, seed % 3 != 0);
            List<Expr> exprs = new ArrayList<>();
            for (Command command : random.program.commands()) {
                exprs.add(command.guard());
                for (Command.Branch branch : command.branches()) {
                    exprs.add(branch.weight());
                    branch.assignments().forEach(assignment -> exprs.add(assignment.value()));
                }
            }
            // What is rounded may flip a comparison, and then any value is right.
            exprs.removeIf(expr -> expr.variables().stream().anyMatch(variable -> variable.type() == Type.REAL));
            RunCompiler compiler = new RunCompiler(random.program);
            int[] routines = exprs.stream().mapToInt(compiler::routine).toArray();
            RunCompiler.Loaded code = compiler.load();
            for (int i = 0; i < 10; i++) {
                Valuation state = random.state();
                RunCompiler.Reader reader = code.reader(compiler.layout().pack(state), serial -> 0);
                for (int at = 0; at < routines.length; at++) {
                    compared += agrees(exprs.get(at), state, reader, routines[at]) ? 1 : 0;
                }
            }
        }
        assertTrue(compared > 10_000, compared + " values were compared");
    }

    private static boolean agrees(Expr expr, Valuation state, RunCompiler.Reader reader, int routine) {
        Real expected;
        try {
            expected = state.evaluate(expr);
        } catch (UndefinedException undefined) {
            assertThrows(RuntimeException.class, () -> reader.evaluate(routine), expr::toString);
            return false;
        }
        long actual;
        try {
            actual = reader.evaluate(routine);
        } catch (ArithmeticException unsure) {
            return false;
        }
        if (expr.type() == Type.REAL) {
            double value = expected.lower().approximate();
            assertEquals(value, Double.longBitsToDouble(actual), 1e-12 * Math.abs(value), expr::toString);
        } else {
            assertEquals(expected.exact().toLong(), actual, expr::toString);
        }
        return true;
    }
}
