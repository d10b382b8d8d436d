package pass.model;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What an update can draw from. */
public enum Distribution {
    /** 1 with this probability, and else 0. */
    BERNOULLI("0 <= p <= 1", "p"),
    UNIFORM("a <= b", "a", "b"),
    EXPONENTIAL("rate > 0", "rate"),
    EXPONENTIAL_MEAN("mean > 0", "mean"),
    NORMAL("sd >= 0", "mean", "sd"),
    STUDENT_T("n > 0", "n"),
    CHI_SQUARE("n > 0", "n"),
    FISHER_F("m > 0 and n > 0", "m", "n");

    private final String domain;

    @SuppressWarnings("ImmutableEnumChecker") // List.of gives an immutable list.
    private final List<String> parameters;

    Distribution(String domain, String... parameters) {
        this.domain = domain;
        this.parameters = List.of(parameters);
    }

    public static @Nullable Distribution named(String word) {
        for (Distribution distribution : values()) {
            if (distribution.word().equals(word)) {
                return distribution;
            }
        }
        return null;
    }

    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    public int arity() {
        return parameters.size();
    }

    /** Such as {@code normal(mean, sd)}. */
    public String signature() {
        return word() + "(" + String.join(", ", parameters) + ")";
    }

    /** Throws {@link UndefinedException} for faulty parameters. A lone parameter is given twice. */
    public void check(double first, double last) {
        boolean isValid = switch (this) {
            case BERNOULLI -> 0 <= first && first <= 1;
            case UNIFORM -> first <= last;
            case NORMAL -> last >= 0;
            case EXPONENTIAL, EXPONENTIAL_MEAN, STUDENT_T, CHI_SQUARE, FISHER_F -> first > 0 && last > 0;
        };
        if (!isValid) {
            throw new UndefinedException(signature() + " needs " + domain + ", but this is " + word() + "(" + first
                    + (arity() == 1 ? "" : ", " + last) + ")");
        }
    }
}
