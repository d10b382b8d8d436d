package pass.model;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.math.BigInteger;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RationalTest {
    private final Random random = new Random(1);

    /** Of any length around the end of the longs, often all ones or a power of 2. */
    private BigInteger integer() {
        int bits = random.nextInt(67);
        BigInteger power = BigInteger.ONE.shiftLeft(bits);
        BigInteger magnitude = random.nextInt(3) > 0
                ? new BigInteger(bits, random)
                : power.subtract(BigInteger.valueOf(random.nextInt(2)));
        return random.nextBoolean() ? magnitude : magnitude.negate();
    }

    private static void assertIs(BigInteger top, BigInteger bottom, Rational actual) {
        assertEquals(top.multiply(actual.denominator()), bottom.multiply(actual.numerator()));
        assertEquals(BigInteger.ONE, actual.numerator().gcd(actual.denominator()));
        assertEquals(1, actual.denominator().signum());
        assertEquals(top.signum() * bottom.signum(), actual.signum());
        assertEquals(Rational.of(top, bottom), actual);
        assertEquals(Rational.of(top, bottom).hashCode(), actual.hashCode());
    }

    @Test
    void arithmeticIsExactOnBothSidesOfTheLongs() {
        for (int i = 0; i < 50_000; i++) {
            BigInteger a = integer();
            BigInteger b = integer();
            BigInteger c = integer();
            BigInteger d = integer();
            if (b.signum() == 0 || c.signum() == 0 || d.signum() == 0) {
                continue;
            }
            boolean areLongs = a.bitLength() < Long.SIZE && b.bitLength() < Long.SIZE;
            Rational x = areLongs ? Rational.of(a.longValue(), b.longValue()) : Rational.of(a, b);
            Rational y = Rational.of(c, d);
            assertIs(a, b, x);
            assertIs(a.multiply(d).add(c.multiply(b)), b.multiply(d), x.add(y));
            assertIs(a.multiply(d).subtract(c.multiply(b)), b.multiply(d), x.subtract(y));
            assertIs(a.multiply(c), b.multiply(d), x.multiply(y));
            assertIs(a.multiply(d), b.multiply(c), x.divide(y));
            assertEquals(x.subtract(y).signum(), Integer.signum(x.compareTo(y)));
            assertTrue(Rational.exactly(x.roundDown()).compareTo(x) <= 0
                    && x.compareTo(Rational.exactly(x.roundUp())) <= 0);
            assertTrue(x.roundUp() <= Math.nextUp(x.roundDown()));
        }
    }
}
