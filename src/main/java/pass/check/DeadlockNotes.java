package pass.check;

import org.jspecify.annotations.Nullable;
import pass.logic.BuiltModel;
import pass.model.Box;
import pass.model.Program;

/** The line that reports deadlocks; null for none. */
final class DeadlockNotes {
    private static final String TREATMENT = " a self-loop and the label \"deadlock\".";

    /** Where there is no count of the model's own states. */
    static final String MET = "Runs met deadlocks, which got" + TREATMENT;

    private DeadlockNotes() {}

    /** A monitor multiplies the states, so their number would mislead. */
    static @Nullable String of(Outcome outcome, boolean isMonitored) {
        Engine engine = outcome.effort().engine();
        return outcome.deadlocks() > 0 && isMonitored && engine == Engine.EXPLICIT
                ? MET
                : counted(outcome.deadlocks(), engine == Engine.ABSTRACTION ? "abstract state" : "state");
    }

    /** Where the model stops, moves of the whole program that it leaves out may go on. */
    static @Nullable String of(BuiltModel model, Program whole) {
        if (!model.lacksMoves()) {
            return counted(model.deadlocks(), "state");
        }
        return model.deadlocks() == 0 || new Box().assume(whole.deadlock()) == null
                ? null
                : "Runs may meet deadlocks, which get" + TREATMENT;
    }

    private static @Nullable String counted(long count, String noun) {
        return count == 0 ? null : "Deadlocks in " + count + " " + noun + (count == 1 ? "" : "s") + " got" + TREATMENT;
    }
}
