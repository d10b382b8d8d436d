package pass.check;

import pass.model.Budget;
import pass.model.Program;
import pass.model.Property;

/** Checks properties of one program. */
public final class Checker {
    public Checker(Program program, Settings settings, Listener listener) {}

    public Answer check(Property property, Budget budget) {
        return new Answer.Failure("no engine can check " + property.text());
    }
}
