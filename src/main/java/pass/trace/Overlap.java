package pass.trace;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;

/** Finds how far apart two successive rows of one run can be. Beyond that, a run is known to have ended. */
final class Overlap {
    private static final int MOST_RECENT_RUNS = 1 << 16;
    private static final int MOST_DIGITS = 18;

    /** A run's name, split before the number at its end. */
    private record Key(String stem, long number) {
        static Key of(String run) {
            int at = run.length();
            while (at > 0
                    && run.length() - at < MOST_DIGITS
                    && run.charAt(at - 1) >= '0'
                    && run.charAt(at - 1) <= '9') {
                at--;
            }
            while (at < run.length() && run.charAt(at) == '0') {
                at++;
            }
            return new Key(run.substring(0, at), at == run.length() ? 0 : Long.parseLong(run, at, run.length(), 10));
        }
    }

    private final Map<String, long[]> lastLines = new LinkedHashMap<>(16, 0.75f, /* accessOrder= */ true);
    /** The last number of each range of runs that are no longer recent: consecutive numbers take no room. */
    private final TreeMap<Key, Long> ranges =
            new TreeMap<>(Comparator.comparing(Key::stem).thenComparingLong(Key::number));

    private long runs;
    private long widestGap;

    /** Returns the line of the run's previous row: 0 if there is none, and 1 if it was too long ago to tell. */
    long add(String run, long line) {
        long[] last = lastLines.get(run);
        if (last == null) {
            last = new long[] {!ranges.isEmpty() && isOld(Key.of(run)) ? 1 : 0};
            lastLines.put(run, last);
            if (lastLines.size() > MOST_RECENT_RUNS) {
                String eldest = lastLines.keySet().iterator().next();
                lastLines.remove(eldest);
                addOld(Key.of(eldest));
            }
        }
        long previous = last[0];
        last[0] = line;
        if (previous == 0) {
            runs++;
        } else {
            widestGap = Math.max(widestGap, line - previous);
        }
        return previous;
    }

    long runs() {
        return runs;
    }

    /** In lines. */
    long widestGap() {
        return widestGap;
    }

    private boolean isOld(Key key) {
        Map.Entry<Key, Long> range = ranges.floorEntry(key);
        return range != null && range.getKey().stem.equals(key.stem) && key.number <= range.getValue();
    }

    private void addOld(Key key) {
        if (!isOld(key)) {
            Key before = new Key(key.stem, key.number - 1);
            Long end = ranges.remove(new Key(key.stem, key.number + 1));
            ranges.put(isOld(before) ? ranges.floorKey(before) : key, end == null ? key.number : end);
        }
    }
}
