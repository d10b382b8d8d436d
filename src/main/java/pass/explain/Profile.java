package pass.explain;

import java.util.BitSet;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import pass.game.Edge;
import pass.game.SparseGame;

/** A move for each state of a game, known by one of its rows. The abstraction's own choices stay open. */
record Profile(SparseGame game, IntToLongFunction rows) {
    /** Whether a state has several moves. */
    static boolean hasChoice(SparseGame game, int state) {
        for (long edge = game.firstEdge(state), last = game.endEdge(state) - 1; edge < last; edge++) {
            if (Edge.endsMove(game.edge(edge))) {
                return true;
            }
        }
        return false;
    }

    /** The game in which the {@code bound} states have no other move. */
    SparseGame fixed(IntPredicate bound) {
        SparseGame fixed = game.blank(game.initialStates());
        for (int state = 0; state < game.states(); state++) {
            long first = game.firstEdge(state);
            long end = game.endEdge(state);
            if (bound.test(state) && hasChoice(game, state)) {
                long row = rows.applyAsLong(state);
                long start = row;
                while (start > first && !Edge.endsMove(game.edge(start - 1))) {
                    start--;
                }
                first = start;
                end = row + 1;
                while (!Edge.endsMove(game.edge(end - 1))) {
                    end++;
                }
            }
            for (long edge = first; edge < end; edge++) {
                fixed.addEdge(game.edge(edge));
            }
            fixed.endState(game.kind(state), game.owner(state));
        }
        return fixed;
    }

    /** The {@code bound} states with a choice that a run can reach, whatever is picked in the others. */
    BitSet choicesMet(IntPredicate bound) {
        SparseGame fixed = fixed(bound);
        BitSet seen = new BitSet();
        BitSet choices = new BitSet();
        int[] queue = new int[game.states()];
        int size = 0;
        for (; size < game.initialStates(); size++) {
            queue[size] = size;
            seen.set(size);
        }
        for (int next = 0; next < size; next++) {
            int state = queue[next];
            if (bound.test(state) && hasChoice(game, state)) {
                choices.set(state);
            }
            for (long edge = fixed.firstEdge(state); edge < fixed.endEdge(state); edge++) {
                int target = Edge.target(fixed.edge(edge));
                if (target != Edge.REWARD && !seen.get(target)) {
                    seen.set(target);
                    queue[size++] = target;
                }
            }
        }
        return choices;
    }
}
