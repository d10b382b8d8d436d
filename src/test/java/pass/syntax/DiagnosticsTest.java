package pass.syntax;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import pass.model.InputException;
import pass.model.Property;

class DiagnosticsTest {
    private static String fault(String text, Map<String, String> constants) {
        return assertThrows(InputException.class, () -> {
                    for (Property property :
                            Texts.parse(text).instantiate(constants).properties()) {
                        if (property.fault() != null) {
                            throw property.fault();
                        }
                    }
                })
                .getMessage();
    }

    @Test
    void showsThePlaceTheLineAndAHint() {
        assertEquals("""
                m.prism:3:5: error: unknown name 'cuont'
                        [] cuont<3 -> true;
                           ^^^^^
                  hint: did you mean 'count'?""", fault("module m\r\n\tcount : [0..3];\r\n\t[] cuont<3 -> true;\r\nendmodule", Map.of()));
    }

    /** In the texts, @ stands for the start of a module with the variable x, and ~ for a line break. */
    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            const N = 1~@ endmodule # 1:12: error: missing ';'
            @ [] x=0 -> (x'=1)~[] x=1 -> true; endmodule # missing ';'
            @ [] x=0 -> (x=1); endmodule # an update is written
            @ [] x=0 -> x'=1; endmodule # an update is written
            @ [] x=0 -> 0.5 (x'=1); endmodule # put a colon
            @ [] x=0 (x'=1); endmodule # expected '->'
            @ [] x=0 && true -> true; endmodule # written & and |
            @ [] x=0 -> (x\u2019=1); endmodule # typographic quote U+2019
            @ endmodule label \u201Ca\u201D = true; # typographic quote U+201C
            @ endmodule label a = true; # write the name in quotes
            @ # found the end of the text
            @ endmodul const N = 1; # did you mean 'endmodule'?
            modul m x : bool; endmodule # did you mean 'module'?
            dmtc~@ endmodule # did you mean 'dtmc'?
            const int F = 1; # 'F' is a reserved word
            @ endmodule /* open # never closed
            @ endmodule P=? [ G x=0 => F x=1 ] # needs parentheses
            @ endmodule Pmx=? [ F x=1 ] # a query starts with
            csg @ endmodule # concurrent games (csg) are not supported
            smg @ endmodule # the game has no player
            player p m endplayer @ endmodule # only a game has players
            smg player p n endplayer @ endmodule # unknown module 'n'
            smg player p [b] endplayer @ endmodule # unknown action 'b'
            smg player p m endplayer player q m endplayer @ endmodule # the module 'm' already belongs to 'p'
            smg player p m endplayer player p endplayer @ endmodule # player 'p'
            smg player p m @ endmodule # expected ',' or 'endplayer'
            pta @ endmodule # timed automata (pta) are not supported
            @ [] true -> [0.1,0.2] : true; endmodule # intervals of probabilities are not supported
            const N; const K; module m x : [K..N]; endmodule # --const N=...,K=...
            const a = b; const b = a; @ endmodule # a -> b -> a
            const x = 1; @ endmodule # 'x' is defined twice
            const N = 4/2; @ endmodule # must be an int, but this is a double
            const N = x; @ endmodule # must be constant
            module m x : [2..1]; endmodule # is empty
            module m x : [0..1] init 2; endmodule # outside its range
            module m x : [0..mod(1,0)]; endmodule # positive divisor
            module m x : bool init true; endmodule init x endinit # with an init block
            @ [] true -> (x'=1) & (x'=0); endmodule # assigned twice
            @ endmodule module n [] true -> (x'=1); endmodule # belongs to 'm'
            @ endmodule module n = m [y=z] endmodule # must rename the variable 'x'
            formula f = 1; @ endmodule module n = m [x=y, f=g] endmodule # cannot be renamed
            @ endmodule module n = m [x=y] endmodule system m endsystem # leaves out the module 'n'
            @ [send] true -> true; endmodule rewards [sned] true : 1; endrewards # did you mean 'send'?
            @ [] P>0 [ F x=1 ] -> true; endmodule # can only stand in a property
            P=? [ F true ] # no model
            """)
    void explains(String text, String message) {
        String fault = fault(text.replace("@", "module m x : [0..3];").replace('~', '\n'), Map.of());
        assertTrue(fault.contains(message), fault);
    }

    @ParameterizedTest
    @CsvSource({
        "size, 1, did you mean 'SIZE'?",
        "K, 1, already has a value",
        "x, 1, no constant",
        "SIZE, 0.5, must be an int",
        "SIZE, 1 2, not part of a value",
        "SIZE, '', expected an expression"
    })
    void explainsAGivenConstant(String name, String value, String message) {
        String fault = fault("const SIZE; const K = 1; module m x : [0..SIZE]; endmodule", Map.of(name, value));
        assertTrue(fault.contains(message), fault);
    }

    @Test
    void damagedTextsLoadOrGetADiagnostic() {
        damage(Texts.MODEL + """
                module n = m [x=x2, y=y2, a=a2, b=b2, c=c2] endmodule system "s" (m |[go]| n {go<-go}) / {go} endsystem
                formula f = x>0 ? min(x, 1.5) : -N^2; pred x>0; invar y=0 endinvar global g : [0..N] init 1;
                "p": Pmax=? [ a U<=N+1 (X "far") {b}{min} ]; filter(sum, R{"cost"}=? [ C<=2 ] / T=? [ F[1,2] a ], c)
                <<1>> P>0.5 [ F^{rew{1}<=2} E [ G !a ] ]
                """);
        damage(ExtensionsTest.MODEL + """
                module m [] a[i]>0 -> for(k in 0..i) p[1] : for(j in 0..1) (path.corner[j]'={x=k, y=j}) & (a[a[k]]'=1);
                endmodule rewards for(k in 0..1) [send[k]] c=red : max(j in 0..2 : twice(a[j])); endrewards
                exists(k in 1..2 : P>p[k] [ F<=square[k] across(origin, path.corner[i])>0 & @send[0] ])
                """);
    }

    private static void damage(String text) {
        List<String> words = List.of(text.split("\\b|(?<=\\W)"));
        Random random = new Random(2);
        int refused = 0;
        for (int i = 0; i < 3000; i++) {
            List<String> damaged = new ArrayList<>(words);
            damaged.set(random.nextInt(words.size()), i % 3 == 0 ? "" : words.get(random.nextInt(words.size())));
            try {
                Texts.parse(String.join("", damaged)).print(Map.of());
            } catch (InputException e) {
                assertTrue(e.getMessage().startsWith("m.prism:"), e.getMessage());
                refused++;
            }
        }
        assertTrue(refused > 1000 && refused < 2900, "refused " + refused);
    }
}
