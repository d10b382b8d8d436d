package pass.model;

/** A stretch of a user's text: characters {@code start} up to {@code end} of {@code text}, from {@code file}. */
public record Span(String file, String text, int start, int end) {
    /** For what the user did not write. */
    public static final Span NONE = new Span("", "", 0, 0);

    public String content() {
        return text.substring(start, end);
    }

    /** From the start of this span to the end of a later one. */
    public Span to(Span last) {
        return new Span(file, text, start, last.end);
    }

    /** Counted from 1, in time that grows with the text before it. */
    public int line() {
        int line = 1;
        for (int i = 0; i < start; i++) {
            if (text.charAt(i) == '\n' || (text.charAt(i) == '\r' && !text.startsWith("\n", i + 1))) {
                line++;
            }
        }
        return line;
    }

    /** Counted from 1; a tab is one column. */
    public int column() {
        return text.codePointCount(lineStart(), start) + 1;
    }

    /** Where the span's first line starts, after any byte-order mark. */
    public int lineStart() {
        int at = start;
        while (at > 0 && "\n\r\uFEFF".indexOf(text.charAt(at - 1)) < 0) {
            at--;
        }
        return at;
    }

    /** Where the span's first line ends. */
    int lineEnd() {
        int at = start;
        while (at < text.length() && "\n\r".indexOf(text.charAt(at)) < 0) {
            at++;
        }
        return at;
    }

    @Override
    public String toString() {
        return file + ":" + line() + ":" + column();
    }
}
