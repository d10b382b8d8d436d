package pass.model;

import org.jspecify.annotations.Nullable;

/** An expression has no value: a division by zero, say. Whoever knows where it stands adds the place. */
public final class UndefinedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient @Nullable Span span;

    public UndefinedException(String message) {
        this(message, null);
    }

    UndefinedException(String message, @Nullable Span span) {
        super(message, null, false, false);
        this.span = span;
    }

    /** The very place of the fault where it is known, and else that of the {@code whole} expression. */
    public Span spanWithin(Span whole) {
        return span == null ? whole : span;
    }
}
