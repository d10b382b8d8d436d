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
            Expander generated = new CompiledProgram(random.program, random.query, layout, weights, steps).newExpander();
            Expander oracle = new InterpretedExpander(new Interpreter(random.program), random.query, layout, weights, steps);
            for (int i = 0; i < 25; i++) {
                long[] state = layout.pack(random.state());
                List<Object> expected = expansion(oracle, state, weights);
                assertEquals(expected, expansion(generated, state, weights), "seed " + seed + ", state " + i);
                seen.merge((StateKind) expected.get(0), 1, Integer::sum);
            }
        }
        for (StateKind kind : List.of(StateKind.INNER, StateKind.GOAL, StateKind.MISS, StateKind.FAULT)) {
            assertTrue(seen.getOrDefault(kind, 0) > PROGRAMS / 2, "too few states of the kind " + kind + ": " + seen);
        }
    }

    private static List<Object> expansion(Expander expander, long[] state, Weights weights) {
        Successors out = new Successors(state.length);
        StateKind kind = expander.expand(state, out);
        List<Object> description = new ArrayList<>(List.of(kind, out.isDeadlock()));
        for (int edge = 0; edge < out.size(); edge++) {
            Real weight = weights.value(out.weight(edge));
            // The enclosure of an irrational number depends on the order of the operations.
            description.add(List.of(
                    out.isReward(edge) ? "reward" : Arrays.toString(out.target(edge)),
                    weight.isExact() ? weight : Math.round(1e6 * weight.lower().approximate() + 0.123) + "ppm",
                    out.step(edge),
                    out.endsRow(edge),
                    out.endsMove(edge)));
        }
        return description;
    }
}
