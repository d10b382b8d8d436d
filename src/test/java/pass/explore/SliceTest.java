package pass.explore;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import pass.model.Budget;
import pass.model.FaultException;
import pass.model.Interpreter;
import pass.model.Interpreter.Choice;
import pass.model.Interpreter.Outcome;
import pass.model.Program;
import pass.model.Query;
import pass.model.Slice;
import pass.model.Step;
import pass.model.Valuation;

class SliceTest {
    private static final int PROGRAMS = Integer.getInteger("programs", 1000);

    @Test
    void randomRunsOfASliceAreRunsOfTheWholeProgram() {
        int smaller = 0;
        for (int seed = 0; seed < PROGRAMS; seed++) {
            RandomPrograms random = RandomPrograms.sparse(seed);
            Slice slice = seed % 4 == 0 ? Slice.of(random.program, random.query) : Slice.withResets(random.program, random.query);
            List<Valuation> initial = initialStates(slice.program());
            assertEquals(initialStates(random.program).isEmpty(), initial.isEmpty(), "seed " + seed);
            for (Valuation state : initial.subList(0, Math.min(2, initial.size()))) {
                walk(random, slice, state, seed);
            }
            smaller += slice.program().variables().size() < random.variables.size() ? 1 : 0;
        }
        assertTrue(smaller > PROGRAMS / 10, "only " + smaller + " programs lost a variable");
    }

    private static void walk(RandomPrograms whole, Slice slice, Valuation initial, int seed) {
        Interpreter ofSlice = new Interpreter(slice.program());
        Interpreter ofWhole = new Interpreter(whole.program);
        Random random = new Random(seed);
        List<Step> path = new ArrayList<>();
        Valuation state = initial;
        Valuation wholeState = slice.extend(initial);
        assertTrue(wholeState.satisfies(whole.program.init().expr()), "seed " + seed);
        while (path.size() < 12) {
            List<String> behaviour = behaviour(ofSlice, whole.query, state);
            assertEquals(behaviour(ofWhole, whole.query, wholeState), behaviour, "seed " + seed + " after " + path);
            if (behaviour.contains("fault")) {
                assertNotNull(slice.diagnose(initial, path));
            }
            if (!behaviour.contains("inner")) {
                return;
            }
            List<Step> steps = steps(ofSlice, state);
            path.add(steps.get(random.nextInt(steps.size())));
            state = ofSlice.apply(state, path.get(path.size() - 1));
            Step wholeStep = slice.extend(initial, path).get(path.size() - 1);
            assertTrue(steps(ofWhole, wholeState).contains(wholeStep), "seed " + seed);
            wholeState = ofWhole.apply(wholeState, wholeStep);
        }
    }

    private static List<Step> steps(Interpreter interpreter, Valuation state) {
        return interpreter.choices(null, state).stream()
                .flatMap(choice -> choice.outcomes().stream())
                .map(Outcome::step)
                .toList();
    }

    /** All that can be seen of a state, in an order that does not depend on that of the commands. */
    private static List<String> behaviour(Interpreter interpreter, Query query, Valuation state) {
        try {
            if (interpreter.isGoal(query, state)) {
                return List.of("goal");
            } else if (!interpreter.stays(query, state)) {
                return List.of("miss");
            }
            List<String> seen = new ArrayList<>(List.of("inner"));
            for (Choice choice : interpreter.choices(query.rewards(), state)) {
                seen.add(choice.reward() + " " + choice.isDeadlock() + " "
                        + choice.outcomes().stream().map(outcome -> outcome.step().action() + outcome.weight()).sorted().toList());
            }
            return seen.stream().sorted().toList();
        } catch (FaultException e) {
            return List.of("fault");
        }
    }

    private static List<Valuation> initialStates(Program program) {
        return InitialStates.enumerate(program.variables(), program.init().expr(), 1 << 20, Budget.unlimited())
                .orElseThrow()
                .valuations();
    }
}
