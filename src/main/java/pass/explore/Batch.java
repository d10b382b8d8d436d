package pass.explore;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import pass.game.Edge;
import pass.game.SparseGame;
import pass.game.StateKind;
import pass.model.Budget;

/** Consecutive states on their way into the game. Any thread may expand a batch; batches are committed in order. */
final class Batch {
    static final int MAX_STATES = 1024;

    private static final int MAX_EDGES = 1 << 16;
    private static final int STATES_BETWEEN_POLLS = 32;

    private final int words;
    private final long[] state;
    private final Successors successors;
    private final int[] tags = new int[MAX_STATES];
    private final boolean[] deadlocks = new boolean[MAX_STATES];
    private final int[] ends = new int[MAX_STATES];
    /** The edges whose targets had no number when the batch was expanded, in order. */
    private int[] unresolved = new int[0];

    private int unresolvedCount;
    private boolean hasRowChoice;
    private int first;
    private int end;
    private int expanded;
    private @Nullable Throwable failure;

    Batch(int words) {
        this.words = words;
        this.state = new long[words];
        this.successors = new Successors(words);
    }

    void assign(int firstState, int endState) {
        first = firstState;
        end = endState;
    }

    int end() {
        return end;
    }

    /** How many states were expanded. A failure or a flood of edges leaves some for another turn. */
    int expanded() {
        return expanded;
    }

    int edges() {
        return successors.start;
    }

    /** What the state after the expanded ones threw. */
    @Nullable
    Throwable failure() {
        return failure;
    }

    void expand(Expander expander, StateTable known, Budget budget) {
        successors.start = 0;
        expanded = 0;
        failure = null;
        try {
            while (first + expanded < end && successors.start < MAX_EDGES) {
                if (expanded % STATES_BETWEEN_POLLS == 0) {
                    budget.check();
                }
                expandNext(expander, known);
            }
        } catch (RuntimeException | Error e) {
            failure = e;
        }
        lookUp(known);
    }

    private void expandNext(Expander expander, StateTable known) {
        known.read(first + expanded, state);
        successors.clear();
        StateKind kind = expander.expand(state, successors);
        if (kind != StateKind.INNER) {
            successors.clear();
        }
        tags[expanded] = SparseGame.tag(kind, successors.owner());
        deadlocks[expanded] = successors.isDeadlock();
        ends[expanded++] = successors.end;
        successors.start = successors.end;
    }

    private void lookUp(StateTable known) {
        int count = edges();
        long[] edges = successors.edges;
        long[] targets = successors.targets;
        if (unresolved.length < count) {
            unresolved = Arrays.copyOf(unresolved, edges.length);
        }
        if (known.isLarge()) {
            // A reward's target is whatever state was there before, which does no harm.
            known.prefetch(targets, count, unresolved);
        }
        int missing = 0;
        boolean rowChoice = false;
        for (int i = 0; i < count; i++) {
            long edge = edges[i];
            rowChoice |= (edge & Edge.ENDS_MOVE) == Edge.ENDS_ROW;
            if (Edge.target(edge) != Edge.REWARD) {
                int target = known.find(targets, i * words);
                if (target == StateTable.ABSENT) {
                    unresolved[missing++] = i;
                } else {
                    edges[i] = edge | target;
                }
            }
        }
        unresolvedCount = missing;
        hasRowChoice = rowChoice;
    }

    /** The position of the first faulty state, or the number of expanded states if there is none. */
    int firstFault() {
        int index = 0;
        while (index < expanded && SparseGame.kindOf(tags[index]) != StateKind.FAULT) {
            index++;
        }
        return index;
    }

    int deadlocksAmong(int count) {
        int found = 0;
        for (int i = 0; i < count; i++) {
            found += deadlocks[i] ? 1 : 0;
        }
        return found;
    }

    /** Moves up to {@code count} states into the game while the table is within its limit, and says how many. */
    int commit(int count, StateTable table, long maxStates, SparseGame game) {
        long[] edges = successors.edges;
        long[] targets = successors.targets;
        int next = 0;
        int done = 0;
        for (; done < count && table.size() <= maxStates; done++) {
            for (; next < unresolvedCount && unresolved[next] < ends[done]; next++) {
                int edge = unresolved[next];
                edges[edge] |= table.add(targets, edge * words);
            }
        }
        game.addStates(done, tags, ends, edges, hasRowChoice && hasRowChoiceAmong(done));
        return done;
    }

    private boolean hasRowChoiceAmong(int count) {
        for (int i = 0; count > 0 && i < ends[count - 1]; i++) {
            if ((successors.edges[i] & Edge.ENDS_MOVE) == Edge.ENDS_ROW) {
                return true;
            }
        }
        return false;
    }
}
