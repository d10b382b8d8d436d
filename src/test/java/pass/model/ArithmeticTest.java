package pass.model;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ArithmeticTest {
    private static final Variable X = Variable.bounded("x", -9, 9);

    private static Real real(String decimal) {
        return Real.of(Rational.of(new BigDecimal(decimal)));
    }

    private static void assertEncloses(String decimal, Real enclosure) {
        Rational value = real(decimal).exact();
        assertTrue(enclosure.lower().compareTo(value) < 0 && value.compareTo(enclosure.upper()) < 0, decimal);
        assertTrue(
                enclosure
                                .upper()
                                .subtract(enclosure.lower())
                                .divide(value)
                                .abs()
                                .approximate()
                        < 1e-13,
                decimal);
    }

    @Test
    void roundingGivesTheNeighbouringDoubles() {
        Random random = new Random(3);
        for (int i = 0; i < 1000; i++) {
            BigDecimal value = new BigDecimal(BigInteger.valueOf(random.nextLong()), random.nextInt(630) - 280);
            double down = Rational.of(value).roundDown();
            double up = Rational.of(value).roundUp();
            assertTrue(new BigDecimal(down).compareTo(value) <= 0 && new BigDecimal(up).compareTo(value) >= 0);
            assertTrue(up <= Math.nextUp(down), value.toString());
        }
        assertEquals(new Bounds(Double.MAX_VALUE, Double.POSITIVE_INFINITY), Bounds.of(real("1e400")));
        assertEquals(new Bounds(0, Double.MIN_VALUE), Bounds.of(real("1e-400")));
    }

    @Test
    void signsAndZeroHaveOneForm() {
        assertEquals(Rational.of(-1, 2), Rational.of(2, -4));
        assertEquals(Rational.of(-8), Rational.of(-1, 2).pow(-3));
        assertEquals(Rational.ZERO, Rational.exactly(-0.0));
        assertEquals(Rational.ZERO, Rational.of(1, 3).subtract(Rational.of(1, 3)));
        assertEquals(
                "-4 -3 -3.5",
                Rational.of(-7, 2).floor() + " " + Rational.of(-7, 2).ceil() + " " + real("-3.50"));
    }

    @Test
    void rationalPowersAndLogarithmsAreExact() {
        assertEquals(real("8"), Powers.power(real("0.25"), real("-1.5")));
        assertEquals(real("-0.125"), Powers.power(real("-2"), real("-3")));
        assertEquals(real("1"), Powers.power(real("0"), real("0")));
        assertEquals(real("-3"), Powers.log(real("0.001"), real("10")));
        assertEquals(real("1.5"), Powers.log(real("8"), real("4")));
        assertEquals(real("0"), Powers.log(real("1"), real("7")));
        assertEquals(real("400"), Powers.log(real("1e400"), real("10")));
        assertEquals(real("-400"), Powers.log(real("1e-400"), real("10")));
    }

    @Test
    void irrationalOnesAreEnclosed() {
        assertEncloses("1.41421356237309504880168872", Powers.power(real("2"), real("0.5")));
        assertEncloses("3.32192809488736234787031943", Powers.log(real("10"), real("2")));
        assertEncloses("1.44269504088896340735992468e-30", Powers.log(real("1").add(real("1e-30")), real("2")));
    }

    @Test
    void faultsAreNotNumbers() {
        assertThrows(UndefinedException.class, () -> Powers.integerPower(Rational.of(2), Rational.of(-1)));
        assertThrows(UndefinedException.class, () -> Powers.power(real("-1"), real("0.5")));
        assertThrows(UndefinedException.class, () -> Powers.power(real("0"), real("-1")));
        assertThrows(UndefinedException.class, () -> Powers.log(real("2"), real("1")));
    }

    @Test
    void definednessFollowsShortCircuitsThroughALongJunction() {
        List<Expr> conjuncts = new ArrayList<>(List.of(Exprs.not(Exprs.eq(X, Exprs.of(7)))));
        for (int i = 1; i <= 5000; i++) {
            Expr quotient = Exprs.apply(Op.DIV, Exprs.of(1), Exprs.subtract(X, Exprs.of(i)));
            conjuncts.add(Exprs.le(quotient, Exprs.of(1)));
        }
        Expr defined = Definedness.of(Exprs.and(conjuncts));
        assertTrue(at(0).satisfies(defined));
        assertTrue(at(7).satisfies(defined));
        assertFalse(at(4000).satisfies(defined));
    }

    private static Valuation at(int x) {
        return variable -> Rational.of(x);
    }
}
