package pass.learn;

import java.util.ArrayList;
import java.util.List;
import pass.model.Budget;
import pass.model.InputException;
import pass.trace.TraceFile;

/**
 * A chain that was learned from traces.
 *
 * @param method the one that was used, never {@link Method#AUTO}
 * @param notes what the user should know before relying on it
 */
public record Learned(String text, int states, Method method, List<String> notes) {
    /** Merging compares runs with each other, so long ones do not make up for their number. */
    private static final int FEW_RUNS = 100;

    public enum Method {
        /** Counts, unless there are no variables or a test shows that they are not the whole state. */
        AUTO,
        COUNT,
        MERGE
    }

    /** {@code confidence} is that of not splitting a state that is one. Throws {@link InputException} for a fault. */
    public static Learned from(TraceFile traces, Method method, double confidence, Budget budget) {
        Alphabet alphabet = new Alphabet(traces);
        List<String> notes = new ArrayList<>();
        alphabet.leftOut.forEach(
                variable -> notes.add(variable + " has too many real values to be part of a state, and is left out"));
        if (method == Method.COUNT || (method == Method.AUTO && !alphabet.variables.isEmpty())) {
            Counting counting = new Counting(traces, alphabet, budget);
            boolean isHidden = counting.findsHiddenState(1 - confidence);
            if (isHidden) {
                notes.add("the variables are not the whole state: the next step depends on the one before");
            }
            if (method == Method.COUNT || !isHidden) {
                return of(traces, alphabet, counting.states(), Method.COUNT, notes);
            }
        }
        if (traces.runs() < FEW_RUNS) {
            notes.add("so few runs tell few states apart, however long they are");
        }
        List<State> states = Merging.states(new Sample(traces, alphabet, budget), alphabet, 1 - confidence, budget);
        return of(traces, alphabet, states, Method.MERGE, notes);
    }

    private static Learned of(
            TraceFile traces, Alphabet alphabet, List<State> states, Method method, List<String> notes) {
        long ends = states.stream().filter(state -> state.exits.total == 0).count();
        if (ends > 0) {
            notes.add("no run leaves " + ends + " of the states: they are made absorbing, and labelled \"never_left\"");
        }
        if (traces.isContinuous() && states.stream().anyMatch(state -> state.exits.hasOtherDelays())) {
            notes.add("the times spent in some state are not exponential, and a CTMC keeps only their mean");
        }
        if (states.stream().filter(state -> state.starts > 0).count() > 1) {
            notes.add("the runs start in several states, so a query gives the range over them");
        }
        return new Learned(new ChainText(traces, alphabet, states).write(), states.size(), method, List.copyOf(notes));
    }
}
