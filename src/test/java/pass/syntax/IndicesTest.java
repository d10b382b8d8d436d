package pass.syntax;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.ToIntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import pass.model.FaultException;
import pass.model.Interpreter;
import pass.model.Program;
import pass.model.Rational;
import pass.model.Valuation;
import pass.model.Variable;

/** Indices that depend on the state, against Java's own arrays. */
class IndicesTest {
    private static final int SIZE = 3;

    /** The state is a[0], a[1], a[2], i, j, each from 0 to 3. */
    private record Term(String text, ToIntFunction<int[]> value) {}

    private static Term term(Random random, int depth) {
        int kind = random.nextInt(depth == 0 ? 3 : 7);
        if (kind == 0) {
            int constant = random.nextInt(SIZE + 1);
            return new Term(String.valueOf(constant), state -> constant);
        } else if (kind < 3) {
            return new Term(kind == 1 ? "i" : "j", state -> state[SIZE + kind - 1]);
        }
        Term inner = term(random, depth - 1);
        return switch (kind) {
            case 3 -> new Term("mod(" + inner.text + "+1, 3)", state -> (inner.value.applyAsInt(state) + 1) % SIZE);
            case 4 ->
                new Term(
                        "(i>0 ? a[i-1] : " + inner.text + ")",
                        state -> state[SIZE] > 0 ? state[state[SIZE] - 1] : inner.value.applyAsInt(state));
            default ->
                new Term("a[" + inner.text + "]", state -> Arrays.copyOf(state, SIZE)[inner.value.applyAsInt(state)]);
        };
    }

    /** Commands are split on narrow variables, and stay whole with wide ones. */
    @ParameterizedTest
    @ValueSource(strings = {"[0..3]", "[0..99]", "int"})
    void readsWritesAndFaultsAgree(String type) {
        Random random = new Random(type.length());
        int moves = 0;
        for (int round = 0; round < 100; round++) {
            List<Term> terms = new ArrayList<>();
            while (terms.size() < 6) {
                terms.add(term(random, 2));
            }
            String text = ("module m a[3] : " + type + "; i : " + type + "; j : " + type
                            + "; [] %s<=%s -> (a[%s]'=%s) & (a[i+%s-i]'=%s); endmodule")
                    .formatted(terms.stream().map(Term::text).toArray());
            Program program = Texts.program(text);
            Program printed = Texts.program(ProgramPrinter.print(program));
            for (int sample = 0; sample < 40; sample++) {
                int[] state = random.ints(SIZE + 2, 0, SIZE + 1).toArray();
                String expected = expected(terms, state);
                assertEquals(expected, successor(program, state), text + Arrays.toString(state));
                assertEquals(expected, successor(printed, state), text + Arrays.toString(state));
                moves += expected.startsWith("[") ? 1 : 0;
            }
        }
        assertTrue(moves > 300, "moves: " + moves);
    }

    private static String expected(List<Term> terms, int[] state) {
        ToIntFunction<Integer> value = position -> terms.get(position).value.applyAsInt(state);
        try {
            if (value.applyAsInt(0) > value.applyAsInt(1)) {
                return "blocked";
            }
            int[] next = Arrays.copyOf(state, SIZE);
            next[value.applyAsInt(2)] = value.applyAsInt(3);
            next[value.applyAsInt(4)] = value.applyAsInt(5);
            return value.applyAsInt(2) == value.applyAsInt(4) ? "fault" : Arrays.toString(next);
        } catch (ArrayIndexOutOfBoundsException outOfBounds) {
            return "fault";
        }
    }

    private static String successor(Program program, int[] values) {
        Valuation state = state(program, values);
        try {
            List<Interpreter.Move> moves = new Interpreter(program).moves(state);
            if (moves.size() != 1) {
                return moves.isEmpty() ? "blocked" : "several moves";
            }
            Valuation next = moves.get(0).outcomes().get(0).target(state);
            return program.variables().stream()
                    .limit(SIZE)
                    .map(next::get)
                    .toList()
                    .toString();
        } catch (FaultException fault) {
            return "fault";
        }
    }

    private static Valuation state(Program program, int... values) {
        Map<Variable, Rational> state = new HashMap<>();
        for (Variable variable : program.variables()) {
            state.put(variable, Rational.of(state.size() < values.length ? values[state.size()] : 0));
        }
        return Valuation.of(state);
    }

    /** In the state where i=3 and j=1. */
    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            g[j][i] -> true # i # the index 3 is out of bounds: 'g[j]' has the indices 0..2
            true -> (g[j-2][0]'=true) # j-2 # the index -1 is out of bounds: 'g' has the indices 0..1
            true -> (g[j][2]'=true) & (g[1][i-1]'=true) # (g[1][i-1]'=true) # 'g[1][2]' is assigned twice in one update
            """)
    void aFaultSaysWhatAndWhere(String command, String place, String problem) {
        Program program = Texts.program("module m i : [0..3]; j : int; g[2][3] : bool; [] " + command + "; endmodule");
        FaultException fault =
                assertThrows(FaultException.class, () -> new Interpreter(program).moves(state(program, 3, 1)));
        assertEquals(problem, fault.problem());
        assertEquals(place, fault.span().content());
    }

    @Test
    void aQueueIsWrittenOutAsByHand() {
        String printed = ProgramPrinter.print(Texts.program("""
                formula head = q[n-1];
                module m q[2] : [0..9]; n : [0..2];
                  [] n>0 & head>0 -> for(k in 1..n-1) (q[k-1]'=q[k]) & (n'=n-1);
                  [] n<2 -> for(k in 0..n) 1/(n+1) : (q[k]'=7);
                endmodule
                label "top" = n>0 & head=7;
                """));
        assertTrue(printed.contains("[] n=2 & q_1>0 -> (q_0'=q_1) & (n'=1);"), printed);
        assertTrue(printed.contains("[] n<2 -> 1/(n+1) : (q_0'=7) + (n>=1 ? 1/(n+1) : 0) : (q_1'=7)"), printed);
        assertTrue(printed.contains("\"top\" = n>0 & (n-1<=0 ? q_0 : q_1)=7;"), printed);
    }
}
