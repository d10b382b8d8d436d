package pass.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Time bounds and long-run averages from text to answer. Expected values are closed forms. */
class ContinuousTimeTest {
    private static final Map<String, String> MODELS = Map.of(
            "line",
            """
            ctmc
            module m s : [0..2]; [a] s=0 -> 1 : (s'=1) + 5 : true; [] s=1 -> 2 : (s'=2); endmodule
            rewards s=2 : -1; [a] true : 1; endrewards
            """,
            "stiff",
            "ctmc module m s : [0..2]; [] s=0 -> 1e6 : (s'=1); [] s=1 -> 1e6 : (s'=0) + 2e-9 : (s'=2); endmodule",
            "idle",
            """
            ctmc
            module m s : bool; [] !s -> 1 : (s'=true); endmodule
            module noise n : int; [] n>=0 -> 1/(0.5+pow(0.5*n, 2)) : (n'=n+1); [tick] true -> 3 : true; endmodule
            rewards [tick] true : 1; endrewards
            """,
            "servers",
            """
            ctmc
            module x a : int; [] true -> 4 : (a'=a+1) + a : (a'=a-1); endmodule
            module y b : int; [] true -> 4 : (b'=b+1) + b : (b'=b-1); endmodule
            """,
            "faulty",
            "ctmc module m s : bool; [] true -> 1 : (s'=true); endmodule module n k : [0..2]; [] true -> 1 : (k'=k+1); endmodule",
            "negative",
            "ctmc module m s : bool; [] true -> 1 : (s'=true); endmodule module n k : [0..2]; [] k<2 -> 0.5-k : (k'=k+1); endmodule",
            "cycle",
            "dtmc module m s : [0..4]; [] s=0 -> 0.25 : (s'=1) + 0.75 : (s'=2); [] s>=2 -> (s'=2+mod(s-1, 3)); endmodule");

    @TempDir
    Path folder;

    private Invocation check(String model, String property, String expected) throws IOException {
        String text = MODELS.get(model) + "\n// RESULT: " + expected + "\n" + property + ";\n";
        return Invocation.of(Files.writeString(folder.resolve(model), text).toString(), "--test", "--timeout=60");
    }

    @ParameterizedTest(name = "{1}")
    @CsvSource(delimiter = ';', textBlock = """
            line;    P=? [ F<=1 s=1 ];                    0.6321205588
            line;    P=? [ F<=0 s=1 ];                    0
            line;    P=? [ F=1 s=1 ];                     0.2325441579
            line;    P=? [ F[1,2] s=1 ];                  0.4650883159
            line;    P=? [ s=0 U[1,2] s=1 ];              0.2325441579
            line;    P=? [ F>=1 s=1 ];                    0.6004235991
            line;    P=? [ G<=500 s=0 ];                  7.124576407e-218
            line;    P=? [ G[1,2] s!=1 ];                 0.5349116841
            line;    P=? [ G>=1 s=2 ];                    0.3995764009
            line;    P=? [ s=0 W<=1 s=2 ];                0.3678794412
            line;    P=? [ s=1 R<=1 s=0 ];                0.3678794412
            line;    P>=1 [ F>=1 s=2 ];                   true
            line;    P<1 [ F<=10000 s=2 ];                true
            line;    P=? [ F<=1 P>0.5 [ F<=1 s=2 ] ];     0.6321205588
            line;    R=? [ I=1 ];                         -0.3995764009
            line;    R=? [ C<=1 ];                        3.624632112
            line;    R=? [ S ];                           -1
            stiff;   P=? [ F<=1e9 s=2 ];                  0.6321205588
            idle;    P=? [ F<=1 s ];                      0.6321205588
            idle;    S=? [ s ];                           1
            idle;    R=? [ C<=2 ];                        6
            servers; P=? [ F=100 a+b=0 ];                 0.0003354626279
            cycle;   S=? [ s=3 ];                         1/4
            cycle;   S>=0.25 [ s=3 ];                     true
            cycle;   S>0.25 [ s=3 ];                      false
            """)
    void givesTheValue(String model, String property, String expected) throws IOException {
        Invocation run = check(model, property, expected);
        assertEquals(0, run.exitCode(), run.out() + run.err());
    }

    @ParameterizedTest
    @CsvSource({"faulty, outside its range", "negative, is negative"})
    void aMoveWithoutInfluenceIsStillCheckedForFaults(String model, String message) throws IOException {
        Invocation run = check(model, "S=? [ s ]", "1");
        assertTrue((run.out() + run.err()).contains(message), run.out() + run.err());
    }
}
