package pass.syntax;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import pass.model.InputException;
import pass.model.Span;

/** The diagnostics about names. */
final class Hints {
    private static final int LONGEST_COMPARED = 100;

    private Hints() {}

    /** {@code what} is the kind of thing that was looked for, such as "module". */
    static InputException unknown(String what, String name, Span span, Collection<String> known) {
        return new InputException(span, "unknown " + what + " '" + name + "'", didYouMean(name, known));
    }

    static InputException duplicate(String what, String name, Span span, Span first) {
        return new InputException(
                span, "the " + what + " '" + name + "' is defined twice", "note: the other definition is at " + first);
    }

    /** The names, none of which may stand twice. */
    static List<Node.Name> distinct(String what, List<Node.Name> names) {
        Map<String, Span> seen = new HashMap<>();
        for (Node.Name name : names) {
            Span first = seen.putIfAbsent(name.text(), name.span());
            if (first != null) {
                throw duplicate(what, name.text(), name.span(), first);
            }
        }
        return names;
    }

    static InputException unsupported(String what, Span span) {
        return new InputException(span, what + " are not supported");
    }

    /** {@code open} holds the definitions being worked out, outermost first, and {@code name} is among them. */
    static InputException cycle(String name, Span span, Collection<String> open) {
        List<String> chain = List.copyOf(open);
        String cycle = String.join(" -> ", chain.subList(chain.indexOf(name), chain.size()));
        return new InputException(span, "'" + name + "' is defined in terms of itself: " + cycle + " -> " + name);
    }

    /** A hint with the closest of the known names, or nothing if none is close. */
    static List<String> didYouMean(String name, Collection<String> known) {
        String best = null;
        int least = Math.min(3, (name.length() + 1) / 3) + 1;
        for (String candidate : known) {
            if (name.length() <= LONGEST_COMPARED && Math.abs(candidate.length() - name.length()) < least) {
                int distance = distance(name.toLowerCase(Locale.ROOT), candidate.toLowerCase(Locale.ROOT));
                if (distance < least && !candidate.isEmpty()) {
                    least = distance;
                    best = candidate;
                }
            }
        }
        return best == null ? List.of() : List.of("hint: did you mean '" + best + "'?");
    }

    /** The fewest insertions, deletions, replacements and swaps of neighbours that turn one word into the other. */
    private static int distance(String a, String b) {
        int[][] cost = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    cost[i][j] = i + j;
                    continue;
                }
                int replace = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                cost[i][j] = Math.min(replace, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
                }
            }
        }
        return cost[a.length()][b.length()];
    }
}
