package pass.export;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.math.BigDecimal;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import pass.model.Bounds;
import pass.model.Tolerance;

class DecimalsTest {
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            0.5;                0.5;                1e-6;  0.5 in [0.5, 0.5]
            0;                  0;                  1e-6;  0 in [0, 0]
            0;                  1;                  1e-6;  0.5 in [0, 1]
            0.4999999;          0.5000002;          1e-6;  0.5 in [0.499999899, 0.500000201]
            0.3333333333333333; 0.3333333333333334; 1e-6;  0.333333333 in [0.333333333, 0.333333334]
            0.3333333333333333; 0.3333333333333334; 1e-11; 0.333333333333 in [0.333333333333, 0.333333333334]
            4.23333441e-4;      4.23333649e-4;      1e-6;  4.233335e-4 in [4.2333344e-4, 4.23333649e-4]
            -1200;              -1200;              1e-6;  -1200 in [-1200, -1200]
            3;                  Infinity;           1e-6;  unknown in [3, Infinity]
            Infinity;           Infinity;           1e-6;  Infinity in [Infinity, Infinity]
            """)
    void showsSensibleDigits(double lower, double upper, double relative, String expected) {
        Bounds bounds = new Bounds(lower, upper);
        int digits = Decimals.digits(bounds, new Tolerance(0, relative));
        assertEquals(expected, Decimals.estimate(bounds, digits) + " in " + Decimals.interval(bounds, digits));
    }

    @Test
    void thePrintedIntervalEnclosesTheBoundsAndTheEstimate() {
        SplittableRandom random = new SplittableRandom(1);
        for (int i = 0; i < 2000; i++) {
            double lower = Math.scalb(random.nextDouble(-1, 1), random.nextInt(-1074, 1000));
            double upper = lower + Math.abs(Math.scalb(lower, -random.nextInt(60)));
            Bounds bounds = new Bounds(lower, upper);
            int digits = Decimals.digits(bounds, new Tolerance(0, Math.pow(10, -random.nextInt(18))));
            String[] ends =
                    Decimals.interval(bounds, digits).replaceAll("[\\[\\]]", "").split(", ", -1);
            BigDecimal estimate = new BigDecimal(Decimals.estimate(bounds, digits));
            assertTrue(new BigDecimal(ends[0]).compareTo(new BigDecimal(lower).min(estimate)) <= 0, bounds::toString);
            assertTrue(new BigDecimal(ends[1]).compareTo(new BigDecimal(upper).max(estimate)) >= 0, bounds::toString);
        }
    }
}
