package pass.smt;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import pass.model.Expr;
import pass.model.Exprs;

class DecoderTest {
    @ParameterizedTest
    @CsvSource({
        "div, -7 2, -4",
        "div, -7 -2, 4",
        "div, 100 5 3, 6",
        "mod, -7 -2, 1",
        "-, 10 3 2, 5",
        "-, 10, -10",
        "=, 1 1 2, false",
        "<, 1 2 2, false",
        ">=, 3 2 2, true",
        "distinct, 1 2, true",
        "int_mod_congr_8, -3 13, true",
        "int_mod_congr_8, 3 13, false",
        "=>, false true false, true",
        "xor, true true true, true",
        "select, 1 2, null"
    })
    void operatorsMeanWhatTheyDoInTheSolvers(String operator, String operands, String value) {
        List<Expr> args = Stream.of(operands.split(" "))
                .<Expr>map(word ->
                        word.matches("true|false") ? Exprs.of(word.equals("true")) : Exprs.of(Long.parseLong(word)))
                .toList();
        assertEquals(value, String.valueOf(Decoder.apply(operator, args)));
    }
}
