package pass.smt;

import java.util.HashMap;
import java.util.Map;
import pass.model.Rational;
import pass.model.Type;

/** A query as SMT-LIB text, with the answer that we got before each {@code check-sat}. */
final class Script {
    /** A longer term gets a name, so that the text grows with the shared form and not with the tree. */
    private static final int MAX_INLINE_LENGTH = 200;

    private final StringBuilder text = new StringBuilder();
    private final Map<Term, String> written = new HashMap<>();

    Script(String title) {
        text.append("; ").append(title).append("\n(set-info :smt-lib-version 2.6)\n(set-logic ALL)\n");
    }

    void add(Term formula) {
        String assertion = write(formula);
        text.append("(assert ").append(assertion).append(")\n");
    }

    void check(String status) {
        text.append("(set-info :status ").append(status).append(")\n(check-sat)\n");
    }

    private String write(Term term) {
        String known = written.get(term);
        if (known == null) {
            known = switch (term.kind()) {
                case SYMBOL -> declare(term);
                case CONSTANT -> constant(term.sort(), term.value());
                default -> application(term);
            };
            written.put(term, known);
        }
        return known;
    }

    private String declare(Term symbol) {
        text.append("(declare-fun " + symbol.name() + " () " + sort(symbol) + ")\n");
        return symbol.name();
    }

    private String application(Term term) {
        StringBuilder call = new StringBuilder("(").append(term.name());
        for (Term arg : term.args()) {
            call.append(' ').append(write(arg));
        }
        call.append(')');
        if (call.length() <= MAX_INLINE_LENGTH) {
            return call.toString();
        }
        String name = "t." + written.size();
        text.append("(define-fun " + name + " () " + sort(term) + " " + call + ")\n");
        return name;
    }

    private static String constant(Type sort, Rational value) {
        if (sort == Type.BOOL) {
            return String.valueOf(value.signum() != 0);
        } else if (value.signum() < 0) {
            return "(- " + constant(sort, value.negate()) + ")";
        }
        String numerator = value.numerator() + (sort == Type.REAL ? ".0" : "");
        return value.isInteger() ? numerator : "(/ " + numerator + " " + value.denominator() + ".0)";
    }

    private static String sort(Term term) {
        return switch (term.sort()) {
            case BOOL -> "Bool";
            case INT -> "Int";
            case REAL -> "Real";
        };
    }

    @Override
    public String toString() {
        return text + "(exit)\n";
    }
}
