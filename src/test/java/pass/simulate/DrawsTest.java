package pass.simulate;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import pass.check.Answer;
import pass.model.InputException;
import pass.syntax.Inputs;
import pass.syntax.Source;

class DrawsTest {
    private static Sampling once(String update) {
        return new Sampling("dtmc module m done : bool; r : double; s : double; n : int; b : bool;"
                + " [] !done -> (done'=true) & " + update + "; endmodule");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
        (r'=uniform(2, 6)) # r<3 # 0.25
        (r'=exponential(0.5)) # r>2 # 0.367879
        (r'=exponential_mean(0.5)) # r>1 # 0.135335
        (r'=normal(10, 2)) # r>12 # 0.158655
        (r'=student_t(1)) # r>1 # 0.25
        (r'=chi_square(2)) # r>2 # 0.367879
        (r'=chi_square(1)) # r>1 # 0.317311
        (r'=fisher_f(2, 4)) # r>2 # 0.25
        (r'=uniform(0, 1)) & (s'=uniform(0, 1)) # r<s # 0.5
        (r'=uniform(0, 1) + uniform(0, 1)) # r<0.5 # 0.125
        (r'=uniform(0, uniform(0, 1))) # r<0.5 # 0.846574
        (b'=bernoulli(pow(uniform(0, 1), 2))) # b # 0.333333
        (n'=pow(2, floor(uniform(0, 4)))) # n=8 # 0.25
        (n'=mod(7, ceil(uniform(0, 4)))) # n=1 # 0.5
        (r'=max(log(uniform(1, 9), 3), 0.5)) # r=0.5 # 0.091506
        (n'=floor(uniform(0, 4) + 1e30 - 1e30 + 0*pow(10, 400))) # n>=2 # 0.5
        """)
    void drawsFromTheDistributionAndPrintsIt(String update, String condition, double probability) {
        Sampling sampling = once(update);
        sampling.assertEstimates(probability, "P=? [ X " + condition + " ]");
        String printed = Inputs.parse(List.of(new Source("m", sampling.model())), List.of())
                .print(Map.of());
        new Sampling(printed).assertEstimates(probability, "P=? [ X " + condition + " ]");
    }

    @Test
    void aDrawThatIsReadTwiceHasOneValue() {
        Sampling sampling = new Sampling("dtmc formula twice(v) = v - v; module m r : double init 1;"
                + " [] r=1 -> (r'=twice(normal(0, 1))); endmodule");
        sampling.assertEstimates(1, "P=? [ X r=0 ]");
    }

    @Test
    void aDrawThatChangesNothingMayDoSoLater() {
        new Sampling("dtmc module m n : int; [] true -> (n'=(uniform(0, 1)<0.01 ? 1 : n)); endmodule")
                .assertEstimates(1, "P=? [ F n=1 ]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
        (b'=bernoulli(0.3)) # b # 0.3
        (n'=(bernoulli(0.5) ? 1 : 0) + (bernoulli(0.5) ? 1 : 0)) # n=1 # 0.5
        (b'=bernoulli(bernoulli(0.5) ? 0.2 : 0.6)) # b # 0.4
        (b'=n=0 | bernoulli(1/n)) # b # 1
        (b'=bernoulli(0.25) & bernoulli(0.5)) # b # 0.125
        """)
    void everyEngineTakesBernoulliDraws(String update, String condition, double probability) {
        Answer exact = once(update).exactly("P=? [ X " + condition + " ]");
        assertEquals(
                probability,
                assertInstanceOf(Answer.Value.class, exact, exact::toString)
                        .bounds()
                        .lower(),
                1e-9);
        once(update).assertEstimates(probability, "P=? [ X " + condition + " ]");
    }

    @Test
    void theExactEnginesPointToSimulation() {
        Answer answer = once("(r'=normal(0, 1))").exactly("P=? [ F done ]");
        String message = assertInstanceOf(Answer.Failure.class, answer).message();
        assertTrue(message.contains("continuous") && message.contains("--engine=simulation"), message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
        (r'=uniform(2, n)) # uniform(a, b) needs a <= b, but this is uniform(2.0, 0.0)
        (r'=exponential(r)) # needs rate > 0
        (r'=normal(0, -1)) # needs sd >= 0
        (r'=normal(0, 1/n)) # division by zero
        (r'=uniform(0, 1)/n) # division by zero
        (r'=log(uniform(-2, -1), 2)) # is not defined
        (r'=uniform(2, 3)*1e308) # does not fit in a double
        (n'=floor(uniform(2, 3)*1e30)) # 64 bits
        (b'=bernoulli(1.5)) # negative
        """)
    void faultyDrawsAreLocated(String update, String problem) {
        String message = once(update).failure("P=? [ F done ]");
        assertTrue(message.contains(problem) && message.startsWith("m.pass:1:"), message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
        module m r : double; [] uniform(0, 1)<r -> true; endmodule # only stand in an update
        module m r : double init normal(0, 1); endmodule # only stand in an update
        formula f = normal(0, 1); module m r : double; [] true -> (r'=f); endmodule # only stand in an update
        module m r : double; [] true -> (r'=normal(0)); endmodule # normal(mean, sd)
        module m n : int; [] true -> (n'=normal(0, 1)); endmodule # floor
        """)
    void misplacedDrawsAreRefused(String model, String problem) {
        InputException fault = assertThrows(InputException.class, () -> new Sampling("dtmc " + model).load("true"));
        assertTrue(String.valueOf(fault.getMessage()).contains(problem), fault::getMessage);
    }

    @Test
    void whatReadsNoRealVariableStaysExact() {
        new Sampling("ctmc module m n : [0..4] init 3; [] true -> 0.9 - 0.3*n : (n'=4); endmodule")
                .assertEstimates(0, "P=? [ F n=4 ]");
        new Sampling(
                        "dtmc module m n : [0..1000] init 1000; [] floor(log(n, 10))=3 & n*0.0003=0.3 -> (n'=0); endmodule")
                .assertEstimates(1, "P=? [ F n=0 ]");
    }
}
