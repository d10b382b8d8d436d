package pass.syntax;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import pass.model.Formula;
import pass.model.InputException;
import pass.model.Program;
import pass.model.Property;
import pass.model.Rational;
import pass.model.Variable;

/** Arrays, enums, structs, loops, families and formulas with parameters, as the front end writes them out. */
class ExtensionsTest {
    static final String MODEL = """
            enum Color { red, green, blue }
            struct Point { x : [0..2] init 1; y : [0..1]; }
            struct Path { corner[2] : Point; paint : Color init blue; }
            const double p[1..2] = [0.25, 0.5];
            const int square[4] = [for(k in 0..3) k*k];
            const int table[2][Color] = [[1, 2, 3], 7];
            const Point origin = {y=0, x=0};
            formula twice(n) = 2*n;
            formula across(from, to) = to.x - from.x;
            global path : Path;
            global T : [0..3];
            global i : [0..2];
            global c : Color;
            global a[3] : [0..5];
            module node[n in 0..1]
              on : bool init n=0;
              for(k in Color where k != green) [send[n][k]] on -> (on'=node[1-n].on);
              [tick] true -> true;
            endmodule
            """;

    private static Property property(String text) {
        return Texts.parse(MODEL + text).instantiate(Map.of()).properties().get(0);
    }

    private static Formula formula(String text) {
        Property property = property(text);
        assertNull(property.fault());
        return Objects.requireNonNull(property.formula());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            square[3] + table[0][green] + table[1][blue] + p[1] # 18.25
            a[i] # i<=1 ? (i<=0 ? a[0] : a[1]) : a[2]
            path.corner[1].x # path.corner[1].x
            c = green | blue != c | c < blue # c=green | blue!=c | c<blue
            path.corner[0] = origin # path.corner[0].x=0 & path.corner[0].y=0
            path.corner[0] != origin # path.corner[0].x!=0 | path.corner[0].y!=0
            (i=0 ? red : blue) = c # (i=0 ? 0 : 2)=c
            twice(twice(i)) # 4*i
            across(origin, path.corner[1]) # path.corner[1].x
            forall(k in 0..2 : k=0 | a[k-1]<a[k]) # a[0]<a[1] & a[1]<a[2]
            exists(k in 0..1 : node[k].on) # node[0].on | node[1].on
            sum(j in 0..3, k in 0..j where k!=1 : j*k) # 19
            sum(k in green..blue : table[0][k]) # 5
            sum(k in 1..i : a[k]) # (i>=1 ? a[1] : 0)+(i>=2 ? a[2] : 0)
            max(k in 0..2 : a[k]) - min(k in 1..3 : square[k]) # max(a[0], a[1], a[2])-1
            forall(k in 1..0 : false) & !exists(k in 1..0 : true) & sum(k in 1..0 : 1)=0 # true
            sum(i in 0..2 : i) # 3
            T > a[0] # a[0]<T
            @send[1] # @send[1][red] | @send[1][blue]
            """)
    void writesOut(String text, String expected) {
        assertEquals(expected, ((Formula.Atom) formula(text)).expr().toString());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            P>p[1] [ F a[0]=1 ] # P>0.25 [ F a[0]=1 ]
            P>p[1]*2[a[0]=1 U[1,2] a[1]=1] # P>0.5 [ a[0]=1 U[1,2] a[1]=1 ]
            const double q = 0.5; P>q [ a[0]=1 ] & P>q[F[0,1] i=1] # P>0.5 [ a[0]=1 ] & P>0.5 [ F[0,1] i=1 ]
            P=? [ F<=square[2] a[0]=1 ] # P=? [ F<=4 a[0]=1 ]
            P=? [ F<=twice(2) (a[0]=1) ] # P=? [ F<=4 a[0]=1 ]
            const t = 4; P=? [ F<=t (a[0]=1) ] # P=? [ F<=4 a[0]=1 ]
            T<=square[2] [ F i=1 ] # T<=4 [ F i=1 ]
            forall(k in 1..2 : P>p[k] [ F<=k a[k]=1 ]) # P>0.25 [ F<=1 a[1]=1 ] & P>0.5 [ F<=2 a[2]=1 ]
            P=? [ forall(k in 0..1 : F a[k]=1) ] # P=? [ (F a[0]=1) & (F a[1]=1) ]
            """)
    void tellsIndicesFromTheBracketsOfProperties(String text, String twin) {
        assertEquals(withoutPlaces(formula(twin)), withoutPlaces(formula(text)));
    }

    private static String withoutPlaces(Formula formula) {
        return formula.toString().replaceAll("m\\.prism:\\d+:\\d+", "");
    }

    @Test
    void reservesNoWord() {
        Program program = Texts.program("""
                const enum = 1; const struct = 2; const in = 0; formula where = for + sum;
                module forall for : [0..3]; sum : [in..3]; exists : bool;
                  [in] where > in & forall(in in in..struct where in != enum : exists) -> (for'=where);
                endmodule
                """);
        assertEquals(
                "for+sum>0 & exists & exists", program.commands().get(0).guard().toString());
    }

    @Test
    void namesVariablesAndActionsAsTheUserWould() {
        Program program = Texts.program(MODEL);
        assertEquals(
                "path.corner[0].x=1 & path.corner[0].y=0 & path.corner[1].x=1 & path.corner[1].y=0 & path.paint=blue"
                        + " & T=0 & i=0 & c=red & a[0]=0 & a[1]=0 & a[2]=0 & node[0].on & !node[1].on",
                program.init().expr().toString());
        assertEquals("send[0][red] send[0][blue] tick send[1][red] send[1][blue]", actions(program));
    }

    @Test
    void aFamilysNameStandsForAllItsMembers() {
        Program program = Texts.program(
                MODEL + "system node {send<-post} / {tick} endsystem rewards [post] true : 1; endrewards");
        assertEquals("post[0][red] post[0][blue] post[1][red] post[1][blue]", actions(program));
        assertEquals(4, program.rewards().get(0).items().size());
    }

    @Test
    void playersOwnMembersOfFamilies() {
        Program game = Texts.program(
                "smg player one node[0], [send[0]], [tick] endplayer player two [send[1][red]], node[1] endplayer "
                        + MODEL);
        assertEquals(
                List.of(3, 1),
                game.players().stream().map(player -> player.actions().size()).toList());
    }

    private static String actions(Program program) {
        return program.synchronisations().stream()
                .map(Program.Synchronisation::action)
                .collect(Collectors.joining(" "))
                .strip();
    }

    @Test
    void takesArraysAndEnumsFromTheCommandLine() {
        Inputs inputs = Texts.parse(MODEL + "const Color tint; const double w[2];");
        assertEquals(
                Map.of("tint", "blue"),
                inputs.instantiate(Map.of("tint", "blue")).members());
        assertEquals(
                "{w[0]=0.5, w[1]=3.0}",
                inputs.instantiate(Map.of("w", "[1/2, 3]")).constants().toString());
    }

    @Test
    void aValueIsReadAsItIsShown() {
        for (Variable variable : Texts.program(MODEL).variables()) {
            assertEquals(Rational.ONE, variable.read(variable.show(Rational.ONE)));
            assertNull(variable.read("9"));
            assertNull(variable.read("purple"));
        }
        Variable real =
                Texts.program("module m v : double; endmodule").variables().get(0);
        assertEquals(Rational.of(-1, 3), real.read(real.show(Rational.of(-1, 3))));
        assertNull(real.read("1/0"));
    }

    @Test
    void printsPlainNamesThatDoNotClash() {
        String printed = Texts.parse("""
                enum Kind { clock, other }
                const a_0 = 1;
                module m[k in -1..0] [go[k]] true -> true; [go_0] true -> true; endmodule
                module m_0 a[2] : Kind; a_0_ : bool; [] a[0]=clock -> (a[0]'=other); endmodule
                """).print(Map.of());
        for (String line : List.of(
                "module m_m1", "module m_0_\n", "[go_0_] true", "[] a_0__=0 -> (a_0__'=1);", "const int clock_ = 0;")) {
            assertTrue(printed.contains(line), printed);
        }
        assertEquals(3, Texts.program(printed).variables().size());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            label "l" = c = 1; # must be a member of the enum Color, but this is an int
            label "l" = c + 1 > 0; # must be a number, but this is a member of the enum Color
            label "l" = table[0][1] > 0; # an index of 'table[0]' must be a member of the enum Color
            label "l" = a > 0; # but this is an array with the indices 0..2
            label "l" = a[0.5] > 0; # an index must be an int
            label "l" = a[0, 1] > 0; # each dimension of an array has its own brackets
            label "l" = i[0] > 0; # 'i' takes no index
            label "l" = a.x > 0; # 'a' has no fields
            label "l" = path.pain = red; # did you mean 'paint'?
            label "l" = Color = red; # 'Color' is a type
            label "l" = twice(1, 2) > 0; # 'twice' takes 1 argument
            label "l" = twise(1) > 0; # did you mean 'twice'?
            label "l" = foral(k in 0..1 : true); # did you mean 'forall'?
            label "l" = forall(k in 3 : true); # expected a range
            label "l" = min(k in 1..0 : k) > 0; # is empty
            label "l" = min(k in 0..i : k) > 0; # must be constant
            formula f(k) = n; label "l" = exists(n in 0..1 : f(n)>0); # unknown name 'n'
            formula f(k, k) = 1; # the parameter 'k' is defined twice
            formula f(k) = k=0 ? 1 : f(k-1); label "l" = f(3)>0; # 'f' is defined in terms of itself
            struct List { next : List; } global l : List; # 'List' is defined in terms of itself
            enum Light { amber, red } # 'red' is defined twice
            global d : Colour; # did you mean 'Color'?
            const b[2] = [1, 2, 3]; # must have 2 elements
            const b[2] = [1, 0.5]; # the value of 'b[1]' must be an int
            const Point far = {x=3, y=0}; # the value of 'far.x' is 3, outside its range 0..2
            const Point half = {x=1}; # lacks the field 'y'
            global b[0] : bool; # has no elements
            global b[i] : bool; # must be constant
            global b : [0..square[4]]; # the index 4 is out of bounds: 'square' has the indices 0..3
            module m [] true -> (square[0]'=1); endmodule # 'square' is not a variable
            module m for(k in 0..1) [] true -> (k'=1); endmodule # 'k' is not a variable
            module m [] true -> (node[0].on'=true); endmodule # belongs to 'node[0]'
            module m [] true -> (a'=0) & (a[1]'=1); endmodule # 'a[1]' is assigned twice
            module m [] true -> (a'=p); endmodule # must be an array with the indices 0..2
            module m [go[i]] true -> true; endmodule # write a command for each value
            module m = node [on=off] endmodule # cannot be copied
            global b[1000000000] : bool; # more than 200000 values
            global b[100000][100000] : bool; # more than 200000 elements
            label "l" = sum(k in -9223372036854775807..9223372036854775807 : k) > 0; # more than 200000 values
            label "l" = sum(j in 0..9999, k in 0..9999 : k) > 0; # more than 200000 combinations
            label "l" = sum(j in 0..9999 : sum(k in 0..9999 : k)) > 0; # more than 10000000 steps
            """)
    void refuses(String text, String message) {
        String fault = assertThrows(InputException.class, () -> Texts.program(MODEL + text))
                .getMessage();
        assertTrue(fault.startsWith("m.prism:") && fault.contains(message), fault);
    }

    @Test
    void refusesCallsThatDoubleAtEveryLevel() {
        StringBuilder text = new StringBuilder("formula f0(k) = k;");
        for (int level = 1; level <= 60; level++) {
            text.append("formula f%d(k) = f%d(k) - f%d(k);".formatted(level, level - 1, level - 1));
        }
        List<Property> properties = Texts.parse(MODEL + text + "f60(1); f2(1)")
                .instantiate(Map.of())
                .properties();
        assertTrue(Objects.requireNonNull(properties.get(0).fault()).problem().contains("steps"));
        assertNull(properties.get(1).fault());
    }
}
