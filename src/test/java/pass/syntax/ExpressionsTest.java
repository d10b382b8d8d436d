package pass.syntax;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import pass.model.Definedness;
import pass.model.Expr;
import pass.model.Formula;
import pass.model.Rational;
import pass.model.Valuation;
import pass.model.Variable;

class ExpressionsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            1+2*3 # 7
            10-4-3 # 3
            12/2/3*5 # 10.0
            2^3^2 # 512
            -2^2 # 4
            2^-1.0 # 0.5
            1 - -1 # 2
            .25 + 1e-2 # 0.26
            0.1+0.2 == 0.3 # true
            1/3 # 1/3
            !1=2 # true
            1<2 = 2<3 # true
            true | true & false # true
            false => false => false # true
            false <=> false | true # false
            false => true <=> false # true
            false ? 1 : false ? 2 : 3 # 3
            true ? 1 : 0.5 # 1.0
            floor(log(1000, 10)) # 3
            ceil(-1.5) + round(2.5) + round(-2.5) # 0
            mod(-7, 3) # 2
            func(max, 1, N, 2) + min(4) # 7
            pow(2, 0.5) # pow(2, 0.5)
            2^70 # 1180591620717411303424
            x<-1 # x< -1
            x-(y-1) # x-(y-1)
            a => b # !a | b
            x>=N & x!=y # x>=3 & x!=y
            1/x>0 & false # 1/x>0 & false
            """)
    void meansWhatPrismsManualSays(String text, String printed) {
        assertEquals(printed, Texts.expr(text));
    }

    @Test
    void aLongTableOfCasesTakesTheFirstThatHolds() {
        Expr table = atom(IntStream.range(0, 3000)
                .mapToObj(i -> "x<=" + 2 * i + " ? " + i + " : ")
                .collect(Collectors.joining("", "", "-1")));
        for (int x = 0; x <= 6001; x += 17) {
            Valuation state = Valuation.of(Map.of(Variable.bounded("x", 0, 9), Rational.of(x)));
            assertEquals(
                    Rational.of(x > 5998 ? -1 : (x + 1) / 2),
                    state.evaluate(table).exact());
        }
    }

    @Test
    void printedExpressionsReadBackWithTheSameTypeAndValue() {
        Random random = new Random(1);
        for (int i = 0; i < 500; i++) {
            Expr expr = atom(i % 2 == 0 ? number(random, 4) : truth(random, 4));
            Expr again = atom(expr.toString());
            Map<String, Integer> values = Map.of("x", random.nextInt(5), "y", random.nextInt(5), "a", i / 2 % 2);
            Valuation state = variable -> Rational.of(values.getOrDefault(variable.name(), 0));
            boolean defined = state.satisfies(Definedness.of(expr));
            assertEquals(expr.type(), again.type(), expr.toString());
            assertEquals(defined, state.satisfies(Definedness.of(again)), expr.toString());
            if (defined) {
                assertEquals(state.evaluate(expr), state.evaluate(again), expr.toString());
            }
        }
    }

    private static Expr atom(String text) {
        return ((Formula.Atom) Texts.formula(text)).expr();
    }

    private static String number(Random random, int depth) {
        if (depth == 0) {
            return pick(random, "x", "y", "2", "-1", "0.5", "(1/3)", "1.0");
        }
        return pick(random, "(N+N)", "(N-N)", "(N*N)", "(N/N)", "(-N)", "min(N,N)", "ceil(N)", "(N)^2", "(B?N:N)")
                .chars()
                .mapToObj(c -> fill(random, (char) c, depth))
                .collect(Collectors.joining());
    }

    private static String truth(Random random, int depth) {
        if (depth == 0) {
            return pick(random, "a", "a", "true", "false");
        }
        return pick(random, "(B&B)", "(B|B)", "(B=>B)", "(B<=>B)", "(!B)", "(N<N)", "(N>=N)", "(N!=N)", "(B?B:B)")
                .chars()
                .mapToObj(c -> fill(random, (char) c, depth))
                .collect(Collectors.joining());
    }

    private static String fill(Random random, char c, int depth) {
        int below = random.nextInt(3) == 0 ? 0 : depth - 1;
        return c == 'N' ? number(random, below) : c == 'B' ? truth(random, below) : String.valueOf(c);
    }

    private static String pick(Random random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
