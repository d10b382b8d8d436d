package pass.explore;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;
import pass.model.Box;
import pass.model.Expr;
import pass.model.Interval;
import pass.model.Rational;
import pass.model.UndefinedException;
import pass.model.Valuation;

class BoxTest {
    @Test
    void enclosesWhatTheInterpreterComputes() {
        for (int seed = 0; seed < Integer.getInteger("programs", 2000); seed++) {
            RandomPrograms random = RandomPrograms.dense(seed, true);
            Expr condition = random.bool(2);
            Expr expr = random.integer(3);
            Box narrowed = new Box().assume(condition);
            for (int i = 0; i < 20; i++) {
                Valuation state = random.state();
                if (holds(condition, state)) {
                    assertNotNull(narrowed, "seed " + seed);
                    random.variables.forEach(variable -> assertEncloses(narrowed, variable, state));
                    assertEncloses(narrowed, expr, state);
                }
            }
        }
    }

    private static boolean holds(Expr condition, Valuation state) {
        try {
            return state.satisfies(condition);
        } catch (UndefinedException e) {
            return false;
        }
    }

    private static void assertEncloses(Box box, Expr expr, Valuation state) {
        try {
            Rational value = state.evaluate(expr).exact();
            Interval bounds = box.of(expr);
            assertTrue(
                    bounds.low() == Long.MIN_VALUE || Rational.of(bounds.low()).compareTo(value) <= 0, expr::toString);
            assertTrue(
                    bounds.high() == Long.MAX_VALUE
                            || Rational.of(bounds.high()).compareTo(value) >= 0,
                    expr::toString);
        } catch (UndefinedException e) {
            assertFalse(box.isDefined(expr), expr::toString);
        }
    }
}
