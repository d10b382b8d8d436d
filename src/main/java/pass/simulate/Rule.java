package pass.simulate;

import pass.model.Command;
import pass.model.Program.Synchronisation;
import pass.model.Variable;

/**
 * A compiled command, at its place in a synchronisation.
 *
 * @param move the position of the synchronisation
 * @param part numbers the parts of all synchronisations
 * @param isAlone whether the synchronisation has no other part
 * @param contests whether several parts may assign one variable
 * @param firstBranch numbers the branches of all rules, from this one's first
 * @param isFixed whether the weights are constants without a fault
 * @param writes for each branch
 */
@SuppressWarnings("ArrayRecordComponent")
record Rule(
        Command command,
        Synchronisation synchronisation,
        int move,
        int part,
        boolean isAlone,
        boolean contests,
        int firstBranch,
        boolean isFixed,
        Term[] weights,
        Write[][] writes) {
    /** An assignment to the word at {@code slot}, whose value must lie from {@code low} to {@code high}. */
    record Write(Variable variable, int slot, Term value, long low, long high) {}
}
