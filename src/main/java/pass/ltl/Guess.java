package pass.ltl;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Checks a guess at a word's limit: a safety formula holds from now on, and some co-safe formulas hold infinitely
 * often. A state lists states of the {@link Progression}: that of the safety formula, then one for each of the others,
 * which starts again after it accepts.
 */
final class Guess extends Automaton<List<Integer>> {
    private final Progression progression;
    private final UnaryOperator<Ltl> toSafety;
    private final List<Integer> restarts = new ArrayList<>();
    private final Map<Integer, Integer> entries = new HashMap<>();

    /** {@code toSafety} says what the guess makes of an obligation. */
    Guess(Progression progression, UnaryOperator<Ltl> toSafety, List<Ltl> recurring) {
        super(List.of(ACCEPT), List.of(REJECT));
        this.progression = progression;
        this.toSafety = toSafety;
        for (Ltl formula : recurring) {
            restarts.add(progression.start(progression.terms.eventually(formula)));
        }
    }

    /** Where the check starts from a state of the progression. */
    int entry(int mode) {
        return entries.computeIfAbsent(mode, unused -> {
            List<Integer> parts = new ArrayList<>(restarts);
            parts.add(0, progression.start(toSafety.apply(progression.formula(mode))));
            return state(parts.get(0) == REJECT ? List.of(REJECT) : parts);
        });
    }

    /** Whether it is enough to read each of some letters for ever, starting from one of the progression's states. */
    boolean isFulfilledByAnyOrder(BitSet modes, BitSet letters) {
        return modes.stream().anyMatch(mode -> meaning(entry(mode)).get(0) == ACCEPT)
                && restarts.stream()
                        .allMatch(restart ->
                                letters.stream().anyMatch(letter -> progression.next(restart, letter) == ACCEPT));
    }

    /** Whether a run that visits all these states for ever fulfils each recurring formula infinitely often. */
    boolean isFulfilledAmong(BitSet states) {
        return IntStream.rangeClosed(1, restarts.size())
                .allMatch(
                        part -> states.stream().anyMatch(state -> meaning(state).get(part) == ACCEPT));
    }

    @Override
    List<Integer> after(List<Integer> parts, int letter) {
        List<Integer> next = new ArrayList<>(List.of(progression.next(parts.get(0), letter)));
        for (int i = 1; i < parts.size() && next.get(0) != REJECT; i++) {
            next.add(progression.next(parts.get(i) == ACCEPT ? restarts.get(i - 1) : parts.get(i), letter));
        }
        return next;
    }
}
