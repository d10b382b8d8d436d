package pass.ltl;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A deterministic automaton whose states, which stand for values of {@code S}, are numbered as they are met. */
abstract class Automaton<S> {
    /** The word is accepted, whatever follows. */
    static final int ACCEPT = 0;
    /** The word is rejected, whatever follows. */
    static final int REJECT = 1;

    private static final int MOST_STATES = 1 << 21;
    private static final int[] UNKNOWN = {};

    private final List<S> meanings = new ArrayList<>();
    private final Map<S, Integer> numbers = new HashMap<>();
    /** By state and letter, one more than the successor; 0 until that is asked for. */
    private int[][] successors = new int[4][];

    Automaton(S accept, S reject) {
        state(accept);
        state(reject);
    }

    abstract S after(S meaning, int letter);

    static boolean isFinal(int state) {
        return state <= REJECT;
    }

    final int state(S meaning) {
        Integer known = numbers.putIfAbsent(meaning, meanings.size());
        if (known != null) {
            return known;
        } else if (meanings.size() == MOST_STATES) {
            throw Obligation.tooLarge();
        } else if (meanings.size() == successors.length) {
            successors = Arrays.copyOf(successors, 2 * successors.length);
        }
        successors[meanings.size()] = UNKNOWN;
        meanings.add(meaning);
        return meanings.size() - 1;
    }

    final int states() {
        return meanings.size();
    }

    final S meaning(int state) {
        return meanings.get(state);
    }

    final int next(int state, int letter) {
        int[] known = successors[state];
        return letter < known.length && known[letter] > 0 ? known[letter] - 1 : learn(state, letter);
    }

    private int learn(int state, int letter) {
        int next = isFinal(state) ? state : state(after(meaning(state), letter));
        if (letter >= successors[state].length) {
            successors[state] = Arrays.copyOf(successors[state], Math.max(4, letter + letter / 2 + 1));
        }
        successors[state][letter] = next + 1;
        return next;
    }
}
