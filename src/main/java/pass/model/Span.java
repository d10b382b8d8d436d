package pass.model;

/** A stretch of a user's text: characters {@code start} up to {@code end} of {@code text}, from the file {@code file}. */
public record Span(String file, String text, int start, int end) {
    /** For what the user did not write. */
    public static final Span NONE = new Span("", "", 0, 0);

    public String content() {
        return text.substring(start, end);
    }

    @Override
    public String toString() {
        return file + "@" + start;
    }
}
