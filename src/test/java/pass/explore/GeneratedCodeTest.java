package pass.explore;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import pass.game.StateKind;
import pass.game.Weights;
import pass.model.Interpreter;
import pass.model.Real;

class GeneratedCodeTest {
    private static final int PROGRAMS = Integer.getInteger("programs", 600);

    @Test
    void expandsRandomStatesAsTheInterpreterDoes() {
        Map<StateKind, Integer> seen = new EnumMap<>(StateKind.class);
        for (int seed = 0; seed < PROGRAMS; seed++) {
            RandomPrograms random = RandomPrograms.dense(seed, seed % 3 != 0);
            StateLayout layout = new StateLayout(random.variables);
            Weights weights = new Weights();
            Steps steps = seed % 2 == 0 ? new Steps() : null;
            Expander generated =
                    new CompiledProgram(random.program, random.query, layout, weights, steps).newExpander();
            Expander oracle =
                    new InterpretedExpander(new Interpreter(random.program), random.query, layout, weights, steps);
            for (int i = 0; i < 25; i++) {
                long[] state = layout.pack(random.state());
                String where = "seed " + seed + ", state " + i;
                Successors expected = new Successors(state.length);
                Successors actual = new Successors(state.length);
                StateKind kind = oracle.expand(state, expected);
                assertEquals(shape(kind, expected), shape(generated.expand(state, actual), actual), where);
                for (int edge = 0; edge < expected.size(); edge++) {
                    assertAgree(weights.value(expected.weight(edge)), weights.value(actual.weight(edge)), where);
                }
                seen.merge(kind, 1, Integer::sum);
            }
        }
        for (StateKind kind : List.of(StateKind.INNER, StateKind.GOAL, StateKind.MISS, StateKind.FAULT)) {
            assertTrue(seen.getOrDefault(kind, 0) > PROGRAMS / 2, "too few states of the kind " + kind + ": " + seen);
        }
    }

    private static List<Object> shape(StateKind kind, Successors out) {
        List<Object> shape = new ArrayList<>(List.of(kind, out.isDeadlock()));
        for (int edge = 0; edge < out.size(); edge++) {
            String target = out.isReward(edge) ? "reward" : Arrays.toString(out.target(edge));
            shape.add(List.of(target, out.step(edge), out.endsRow(edge), out.endsMove(edge)));
        }
        return shape;
    }

    /** Exact weights must be equal. Enclosures depend on the order of the operations, and must be tight and overlap. */
    private static void assertAgree(Real expected, Real actual, String where) {
        assertTrue(expected.lower().compareTo(actual.upper()) <= 0, where);
        assertTrue(actual.lower().compareTo(expected.upper()) <= 0, where);
        double magnitude = Math.max(1, Math.abs(expected.lower().approximate()));
        assertEquals(actual.lower().approximate(), actual.upper().approximate(), 1e-9 * magnitude, where);
    }
}
