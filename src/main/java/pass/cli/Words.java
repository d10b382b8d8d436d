package pass.cli;

import java.math.BigDecimal;
import java.util.Locale;

/** Small pieces of text that read the same in every locale. {@code String.format} is slow to start. */
final class Words {
    private Words() {}

    static String of(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    /** As in {@code 1 state} and {@code 12,000 states}. */
    static String count(long count, String noun) {
        StringBuilder text = new StringBuilder(Long.toString(count));
        for (int at = text.length() - 3; at > 0; at -= 3) {
            text.insert(at, ',');
        }
        return text + " " + noun + (count == 1 ? "" : "s");
    }

    /** What is left of a message without its numbers and plurals. Those in a place such as {@code :3:14:} stay. */
    static String kind(String message) {
        return message.replaceAll("(?<![:\\d])-?\\d[\\d./eE-]*|s\\b", "");
    }

    static String seconds(double seconds) {
        return BigDecimal.valueOf(Math.round(seconds * 100), 2).toPlainString() + " s";
    }
}
