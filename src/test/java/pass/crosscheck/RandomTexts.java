package pass.crosscheck;

import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Random programs for the tests of other packages. */
public final class RandomTexts {
    private RandomTexts() {}

    /** Each has finitely many reachable states, no fault, and one property. */
    public static Stream<String> of(long firstSeed, long count) {
        return LongStream.range(firstSeed, firstSeed + count)
                .mapToObj(Trial::draw)
                .filter(trial -> !trial.question().isFaulty())
                .map(Trial::text);
    }
}
