package pass.model;

import java.util.List;

/** A fault in the user's model or property. {@link #getMessage} is the whole diagnostic, ready to print. */
public final class InputException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** Notes are whole lines, such as {@code hint: did you mean x?}. */
    public InputException(Span span, String problem, List<String> notes) {
        super(span + ": " + problem + " " + notes);
    }

    public InputException(Span span, String problem, String... notes) {
        this(span, problem, List.of(notes));
    }
}
