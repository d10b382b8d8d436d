package pass.syntax;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import pass.model.Formula;
import pass.model.Formula.Measure;
import pass.model.InputException;
import pass.model.Property;

class PropertiesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            Pmax=? [ F "far" & a ] # MAX P(EVENTUALLY[] x>5 & a)
            P>=1/2 [ a U[1,N] b ] # GE 0.5 P(a UNTIL[GE 1, LE 3] b)
            P=? [ F<=N (a) ] # P(EVENTUALLY[LE 3] a)
            P=? [ G<ceil(N/2)*N !a ] # P(GLOBALLY[LT 6] !a)
            P=? [ F a R X b ] # P(EVENTUALLY[] a RELEASE[] NEXT[] b)
            P=? [ (F=2 a) => (a W b) ] # P(OR[NOT[EVENTUALLY[GE 2, LE 2] a], a WEAK_UNTIL[] b])
            P=? [ F^{rew{"cost"}<=1.5, steps>1} a ] # P(EVENTUALLY[cost LE 1.5, GT 1] a)
            Pmax>0.5 [ X a ] # LT[0.5, MAX P(NEXT[] a)]
            R{"cost"}min=? [ F a ] # MIN R cost(EVENTUALLY[] a)
            R{2}=? [ C<=N ] # C cost 3
            R=? [ C ] # C steps null
            R<4 [ I=2 ] # LT 4 I steps 2
            R=? [ S ] # S steps
            R=? [ S>0 [ a ] ] # R steps(GT 0 S(a))
            Tmin=? [ F a ] # MIN R (EVENTUALLY[] a)
            T<=2*N [ F a ] # LE 6 R (EVENTUALLY[] a)
            A [ G E [ F a ] ] # A(GLOBALLY[] E(EVENTUALLY[] a))
            filter(+, x) # SUM(x, true)
            filter(max, S=? [ a ], "deadlock") # MAX(S(a), !(x<9))
            S=? [ a {b}{min}{max} ] # RANGE(S(a), b)
            S>0 [ a {"init"} ] # FORALL(GT 0 S(a), x=0 & y=0 & !a & !b & !c)
            1 - "p"; "p": S=? [ "l" ]; label "l" = f; formula f = x=K; const K = N; # ADD[1, MUL[-1, S(x=3)]]
            """)
    void lowers(String text, String expected) {
        assertEquals(expected, show(Texts.formula(text)));
    }

    private static String show(Formula formula) {
        if (formula instanceof Formula.Atom atom) {
            return atom.expr().toString();
        } else if (formula instanceof Formula.Compound compound) {
            return compound.op()
                    + compound.args().stream()
                            .map(PropertiesTest::show)
                            .toList()
                            .toString();
        } else if (formula instanceof Formula.Quantified quantified) {
            return (quantified.universal() ? "A(" : "E(") + show(quantified.path()) + ")";
        } else if (formula instanceof Formula.Filter filter) {
            return filter.kind() + "(" + show(filter.operand()) + ", " + show(filter.states()) + ")";
        } else if (formula instanceof Formula.Temporal path) {
            List<String> limits = path.limits().stream()
                    .map(l -> (l.rewards() == null ? "" : l.rewards().name() + " ") + l.relation() + " " + l.value())
                    .toList();
            return (path.left() == null ? "" : show(path.left()) + " ") + path.operator() + limits + " "
                    + show(path.right());
        }
        Formula.Operator operator = (Formula.Operator) formula;
        Formula.Threshold threshold = operator.threshold();
        return (operator.direction() == null ? "" : operator.direction() + " ")
                + (threshold == null ? "" : threshold.relation() + " " + threshold.value() + " ")
                + show(operator.measure());
    }

    private static String show(Measure measure) {
        if (measure instanceof Measure.Probability probability) {
            return "P(" + show(probability.path()) + ")";
        } else if (measure instanceof Measure.LongRunProbability longRun) {
            return "S(" + show(longRun.states()) + ")";
        } else if (measure instanceof Measure.RewardUntil until) {
            return "R " + until.rewards().name() + "(" + show(until.path()) + ")";
        } else if (measure instanceof Measure.CumulativeReward sum) {
            return "C " + sum.rewards().name() + " " + sum.limit();
        } else if (measure instanceof Measure.InstantReward instant) {
            return "I " + instant.rewards().name() + " " + instant.time();
        }
        return "S " + ((Measure.LongRunReward) measure).rewards().name();
    }

    @Test
    void keepsNamesTextsAndTheCommentsDirectlyAbove() {
        List<Property> properties = Texts.properties(
                "// far above\n\n// one\r\n//two\n\"p\": P=? [ F // inside\n a ] // beside\n// three\nP=? [ G b ]");
        assertEquals(
                List.of("p P=? [ F a ] [one, two]", "null P=? [ G b ] [three]"),
                properties.stream()
                        .map(p -> p.name() + " " + p.text() + " " + p.comments())
                        .toList());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            P=? [ F "fra" ] # did you mean 'far'?
            P=? [ F x ] # must be a bool, but this is an int
            P>1.5 [ F a ] # between 0 and 1
            P>x [ F a ] # must be constant
            P=? [ F<=K a ]; const K; # --const K=...
            P=? [ F<=0.5 a ] # must be whole
            P=? [ F[2,1] a ] # no step or time
            P=? [ X<=1 a ] # X takes no bound
            P=? [ C ] # C can only stand in R
            (F a) # a path formula cannot stand here
            R{"cots"}=? [ C ] # did you mean 'cost'?
            R{3}=? [ C ] # numbered from 1 to 2
            filter(mni, x) # did you mean 'min'?
            filter(count, x) # must be a bool
            "p": "q"; "q": "p" # q -> p -> q
            <<1>> !P>0 [ F a ] # coalitions
            P=? [ Fc a ] # Fc and F0 can only stand in R
            multi(Pmax=? [ F a ], P>0 [ F b ]) # (multi) are not supported
            Pmaxmin=? [ F a ] # interval models
            """)
    void aFaultSparesTheOtherProperties(String text, String message) {
        String fault =
                assertThrows(InputException.class, () -> Texts.formula(text)).getMessage();
        assertTrue(fault.startsWith("p.props:1:") && fault.contains(message), fault);
        assertNull(Texts.properties("P=? [ F a ]; " + text).get(0).fault());
    }
}
