package pass.learn;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExitsTest {
    private static final int REPETITIONS = 1000;
    private final Random random = new Random(1);

    private Exits sample(int size, double chance, double rate) {
        Exits exits = new Exits();
        for (int i = 0; i < size; i++) {
            exits.add(random.nextDouble() < chance ? 1 : 0, random.nextExponential() / rate);
        }
        return exits;
    }

    private int rejections(int size, double chance, double otherChance, double otherRate) {
        int rejections = 0;
        for (int i = 0; i < REPETITIONS; i++) {
            rejections += sample(size, chance, 1).differsFrom(sample(500, otherChance, otherRate), true, 0.05) ? 1 : 0;
        }
        return rejections;
    }

    @ParameterizedTest
    @CsvSource({"3, 0.5", "500, 0.5", "500, 0.002", "40, 0.99"})
    void oneStateIsSplitNoMoreOftenThanTheRisk(int size, double chance) {
        assertTrue(rejections(size, chance, chance, 1) <= 0.05 * REPETITIONS);
    }

    @ParameterizedTest
    @CsvSource({"0.5, 0.75, 1", "0, 0.06, 1", "0.5, 0.5, 1.4"})
    void otherProbabilitiesOrRatesAreFound(double chance, double otherChance, double otherRate) {
        assertTrue(rejections(500, chance, otherChance, otherRate) >= 0.95 * REPETITIONS);
    }
}
