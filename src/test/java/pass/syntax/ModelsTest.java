package pass.syntax;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import pass.model.Command;
import pass.model.Program;

class ModelsTest {
    private static final String THREE = """
            module p x : bool; [a] !x -> (x'=true); [] x -> true; endmodule
            module q y : bool; [a] !y -> (y'=true); [b] y -> true; endmodule
            module r z : bool; [a] !z -> (z'=true); [b] z -> true; endmodule
            rewards [a] true : 1; [] true : 2; endrewards
            """;

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            '' # :p a:pqr b:qr
            system p || q || r endsystem # :p a:pqr b:qr
            system p ||| q ||| r endsystem # :p a:p a:q a:r b:q b:r
            system p ||| q || r endsystem # :p a:p a:qr b:qr
            system p || (q ||| r) endsystem # :p a:pq a:pr b:q b:r
            system p |[b]| (q |[a]| r) endsystem # :p a:p a:qr
            system (p |[b]| q) || r endsystem # :p a:pr a:qr
            system (p || q) / {a} || r endsystem # :p :pq b:qr a:r
            system p || q {a<-b, b<-a} || r {a<-c} endsystem # :p a:pq b:qr c:r
            system "s" q ||| r endsystem system p || "s" endsystem # :p a:pq a:pr b:q b:r
            """)
    void systemBlocksDecideWhoMovesTogether(String system, String expected) {
        Program program = Texts.program(THREE + system);
        assertEquals(
                expected,
                program.synchronisations().stream()
                        .map(way -> way.action() + ":"
                                + way.parts().stream()
                                        .map(part -> part.get(0).module())
                                        .collect(Collectors.joining()))
                        .collect(Collectors.joining(" ")));
        assertEquals(moves(program), moves(Texts.program(ProgramPrinter.print(program))));
    }

    /** The guards of each way to move, with what it earns. */
    private static List<String> moves(Program program) {
        return program.synchronisations().stream()
                .map(way ->
                        way.parts().stream().map(part -> part.get(0).guard()).toList() + " earns "
                                + program.rewards().get(0).items().stream()
                                        .filter(item -> way.action().equals(item.action()))
                                        .map(item -> item.value().toString())
                                        .toList())
                .sorted()
                .toList();
    }

    @Test
    void renamingIsSimultaneousAndReachesIntoFormulas() {
        List<Command> commands = Texts.program("""
                        module third = right [b=c, max=min, stop=halt] endmodule
                        module left a : [0..K]; [go] free -> (a'=min(a, K)); endmodule
                        module right = left [a=b, b=a, K=L, min=max, go=stop] endmodule
                        formula free = a=0 & !busy; formula busy = b=K; const K = 1; const L = K+1;
                        """).commands();
        assertEquals(
                List.of("halt c=0 & a!=2 min(c, 2)", "go a=0 & b!=1 min(a, 1)", "stop b=0 & a!=2 max(b, 2)"),
                commands.stream()
                        .map(c -> c.action() + " " + c.guard() + " "
                                + c.branches().get(0).assignments().get(0).value())
                        .toList());
    }

    @Test
    void printsTheAdditionsOfPassAndLoadsThemAgain() {
        String printed = ProgramPrinter.print(Texts.program("""
                \uFEFF/* \uD83D\uDE00 */ stochastic rate r = 2; const float h = 1/3;\r
                global g : [2..4];
                module m n : int; t : float init 1; [] n==0 -> r : (t'=n) + h : true; endmodule
                module o on : bool; [] on -> (g'=3); endmodule
                pred n>0; pred g; invar t>=0 endinvar
                """));
        assertEquals("""
                ctmc

                global g : [2..4] init 2;

                module m
                  n : int init 0;
                  t : double init 1.0;
                  [] n=0 -> 2.0 : (t'=1.0*n) + 1/3 : true;
                endmodule

                module o
                  on : bool init false;
                  [] on -> (g'=3);
                endmodule

                pred n>0;
                pred g;

                invar t>=0 endinvar
                """, printed);
        assertEquals(printed, ProgramPrinter.print(Texts.program(printed)));
    }

    @Test
    void wordsThatPrismDoesNotReserveAreNames() {
        Instance instance = Texts.parse("""
                        const T = 2; const float = 1; const Fc = 1; formula pred = smg<T;
                        module player smg : [0..T]; invar : bool; [Tmin] pred -> (smg'=smg+float); endmodule
                        pred pred; pred; invar & T<3; P=? [ F<=T (smg=Fc) ]
                        """).instantiate(Map.of());
        assertEquals("[smg<2]", instance.program().predicates().toString());
        assertEquals(
                3, instance.properties().stream().filter(p -> p.fault() == null).count());
    }

    @Test
    void givenConstantsTakeTheirDeclaredTypes() {
        Inputs inputs = Texts.parse("const double p; const N; const bool on; module m x : [0..N]; endmodule");
        Instance instance = inputs.instantiate(Map.of("p", "1", "N", "2^4", "on", "true"));
        assertEquals(
                "1.0 16",
                instance.constants().get("p") + " " + instance.constants().get("N"));
        assertEquals(17, instance.program().variables().get(0).size());
        assertTrue(inputs.print(Map.of("N", "5")).endsWith("const double p;\nconst int N = 5;\nconst bool on;\n"));
    }

    @Test
    void oneSynchronisedCommandMayWriteAGlobal() {
        Program program = Texts.program(
                "global g : bool; module m [a] true -> (g'=true); endmodule module n [a] !g -> true; endmodule");
        assertEquals(2, program.synchronisations().get(0).parts().size());
    }
}
