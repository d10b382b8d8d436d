package pass.experiment;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GridTest {
    @ParameterizedTest
    @CsvSource({
        "1:4, 1 2 3 4",
        "0.1:0.1:0.3, 0.1 0.2 0.3",
        "0.1:0.2:0.8, 0.1 0.3 0.5 0.7",
        "-1:0.5:0, -1 -0.5 0",
        "3:3, 3",
        "1e3:1e3:2e3, 1000 2000",
        "1e-9:1e-9:2e-9, 1E-9 2E-9",
        "9007199254740992:9007199254740993, 9007199254740992 9007199254740993",
        "true?1:2, true?1:2"
    })
    void rangesAreExact(String range, String values) {
        assertEquals(List.of(values.split(" ")), new Grid(Map.of("x", range)).values("x"));
    }

    @ParameterizedTest
    @CsvSource({
        "1:0:5, must be positive",
        "5:-1:1, must be positive",
        "1:10:0.5, start:step:end",
        "1:2:3:4, start:step:end",
        "1:, not ''",
        "1:N, not 'N'",
        "1:1e18, two billion",
        "0:1e-999999999:1, up to 400 digits"
    })
    void aFaultyRangeIsExplained(String range, String explanation) {
        String message = assertThrows(IllegalArgumentException.class, () -> new Grid(Map.of("x", range)))
                .getMessage();
        assertTrue(String.valueOf(message).startsWith("x=" + range) && message.contains(explanation), message);
    }

    @Test
    void aProductOfRangesDoesNotOverflow() {
        assertThrows(IllegalArgumentException.class, () -> new Grid(Map.of("a", "1:2e9", "b", "1:2e9", "c", "1:2e9")));
    }

    @Test
    void theLastConstantChangesFastest() {
        Grid grid = new Grid(new TreeMap<>(Map.of("a", "1:2", "b", "7", "c", "0:2")));
        assertEquals(
                List.of("170", "171", "172", "270", "271", "272"),
                LongStream.range(0, grid.size())
                        .mapToObj(place -> String.join("", grid.point(place).values()))
                        .toList());
    }

    @ParameterizedTest
    @CsvSource({"10, 1", "10, 3", "12, 4", "2, 5"})
    void shardsTakeEachPointOnce(long points, int count) {
        List<Long> places = new ArrayList<>();
        for (int number = 1; number <= count; number++) {
            Shard shard = new Shard(number, count);
            LongStream.range(0, shard.size(points)).map(shard::place).forEach(places::add);
        }
        places.sort(null);
        assertEquals(LongStream.range(0, points).boxed().toList(), places);
    }
}
