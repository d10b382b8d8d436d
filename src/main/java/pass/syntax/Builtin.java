package pass.syntax;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** PRISM's functions. */
enum Builtin {
    MIN(0),
    MAX(0),
    FLOOR(1),
    CEIL(1),
    ROUND(1),
    POW(2),
    MOD(2),
    LOG(2);

    /** 0 for any number of arguments. */
    final int arity;

    private final String word = name().toLowerCase(Locale.ROOT);

    Builtin(int arity) {
        this.arity = arity;
    }

    static @Nullable Builtin named(String word) {
        for (Builtin builtin : values()) {
            if (builtin.word.equals(word)) {
                return builtin;
            }
        }
        return null;
    }

    static List<String> words() {
        return Arrays.stream(values()).map(builtin -> builtin.word).toList();
    }
}
