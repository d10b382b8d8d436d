package pass.syntax;

import java.text.Normalizer;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Token;

/** Makes distinct names, which PRISM accepts too, from any text: {@code queue length} becomes {@code queue_length}. */
public final class Namespace {
    /** Spelled by its code point, so that a word of another script has the same name in every file. */
    private static final Pattern FOREIGN_LETTER = Pattern.compile("[\\p{L}&&\\W]");

    private final Set<String> taken = new HashSet<>();
    private final Map<String, Integer> repeats = new HashMap<>();

    public Namespace(Collection<String> taken) {
        this.taken.addAll(taken);
    }

    public static boolean isName(String word) {
        Token token = new PrismLexer(CharStreams.fromString(word)).nextToken();
        return token.getType() == PrismLexer.ID && token.getText().equals(word) && !PlainNames.RESERVED.contains(word);
    }

    /** A name for each text, in their order. Those that are free names stay as they are. */
    public Map<String, String> addAll(Collection<String> texts) {
        Map<String, String> names = new LinkedHashMap<>();
        texts.forEach(text -> names.put(text, isName(text) && taken.add(text) ? text : ""));
        names.replaceAll((text, name) -> name.isEmpty() ? add(text) : name);
        return names;
    }

    public String add(String text) {
        String unaccented = Normalizer.normalize(text, Normalizer.Form.NFD).replaceAll("(?<=\\w)\\p{M}+", "");
        String plain = FOREIGN_LETTER
                .matcher(Normalizer.normalize(unaccented, Normalizer.Form.NFC))
                .replaceAll(letter -> "u" + Integer.toHexString(letter.group().codePointAt(0)))
                .replaceAll("^\\W+|(?<=\\w)\\W+$", "")
                .replaceAll("\\W+", "_")
                .replaceFirst("^(?=\\d|$)", "_");
        String stem = isName(plain) ? plain : plain + "_";
        String name = stem;
        while (!taken.add(name)) {
            name = stem + "_" + (repeats.merge(stem, 1, Integer::sum) + 1);
        }
        return name;
    }
}
