package pass.explore;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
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

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '"', textBlock = """
            [a] true -> (t'=min(t+1, 9));                                # s=0 & t=0 # [s]
            [a] true -> (t'=t<9 ? t+1 : 0);                              # s=0 & t>3 # [s]
            [a] t<9 -> (t'=t+1); [a] t=9 -> true;                        # s=0 & t=0 # [s]
            [a] true -> (t'=t+1);                                        # s=0 & t=0 # [s, t]
            [a] t<9 -> (t'=t+1);                                         # s=0 & t=0 # [s, t]
            [a] t<9 -> (t'=t+1); [a] t>7 -> true;                        # s=0 & t=0 # [s, t]
            [a] t<9 -> (t'=t+1); [a] t=9 -> 0.5 : true + 0.5 : (t'=0);   # s=0 & t=0 # [s, t]
            [a] true -> (t'=floor(1/t));                                 # s=0 & t=0 # [s, t]
            [a] true -> (t'=0);                                          # s=0 & t>s # [s, t]
            [a] true -> (t'=0);                                          # s=0 & t>9 # [s, t]
            """)
    void hidesAVariableOnlyIfItCannotMatter(String commands, String init, String kept) {
        Program program = Models.parse("dtmc module m s : [0..3]; [a] s<3 -> (s'=s+1); endmodule "
                + "module timer t : [0..9]; " + commands + " endmodule init " + init + " endinit");
        assertEquals(
                kept,
                Slice.of(program, Models.query(program)).program().variables().toString());
    }

    @Test
    void aFaultIsShownWithTheHiddenVariables() {
        Program program = Models.parse("""
                mdp module m s : [0..5]; [a] true -> (s'=s+1); endmodule
                module timer t : [0..3] init 1; [a] t<3 -> (t'=t+1); [a] t=3 -> (t'=0); endmodule
                """);
        Slice slice = Slice.of(program, Models.query(program));
        assertEquals(1, slice.program().variables().size());
        String message = Models.explore(slice.program(), Models.query(program))
                .diagnose(slice)
                .getMessage();
        assertTrue(message.contains("state: (s=5, t=2)"), message);
    }

    @Test
    void statesThatDifferInADeadVariableMerge() {
        Program program = Models.parse("""
                mdp module m
                  s : [0..3]; die : [0..2];
                  [] s=0 -> 0.5 : (s'=1) & (die'=1) + 0.5 : (s'=1) & (die'=2);
                  [] s=1 -> die/2 : (s'=2) + 1-die/2 : (s'=0);
                  [] s=2 -> (s'=3);
                endmodule
                """);
        Query query = Models.query(program);
        assertEquals(
                8,
                Models.explore(Slice.of(program, query).program(), query).game().states());
        assertEquals(
                5,
                Models.explore(Slice.withResets(program, query).program(), query)
                        .game()
                        .states());
    }

    @Test
    void randomRunsOfASliceAreRunsOfTheWholeProgram() {
        int smaller = 0;
        for (int seed = 0; seed < PROGRAMS; seed++) {
            RandomPrograms random = RandomPrograms.sparse(seed);
            Slice slice = seed % 4 == 0
                    ? Slice.of(random.program, random.query)
                    : Slice.withResets(random.program, random.query);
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
                        + choice.outcomes().stream()
                                .map(outcome -> outcome.step().action() + outcome.weight())
                                .sorted()
                                .toList());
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
