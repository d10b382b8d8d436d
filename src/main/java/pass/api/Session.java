package pass.api;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import pass.check.Answer;
import pass.check.Checker;
import pass.check.Listener;
import pass.check.Settings;
import pass.logic.BuiltModel;
import pass.model.Budget;
import pass.model.Property;
import pass.syntax.Instance;

/**
 * Checks the properties of one {@link Model}, one at a time, and keeps the states that it has built for the next.
 * Sessions share nothing, so several can work at once.
 */
public final class Session {
    private final Set<Property> properties = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Checker checker;

    Session(Instance instance, Settings settings, Listener listener) {
        properties.addAll(instance.properties());
        checker = new Checker(instance.program(), settings, listener);
    }

    /**
     * Waits for the answer. When the budget runs out or is {@linkplain Budget#interrupt interrupted}, or the calling
     * thread is, the answer has the bounds so far.
     *
     * @throws IllegalArgumentException if the property is another model's, and so has other constants built in
     */
    public synchronized Answer check(Property property, Budget budget) {
        if (!properties.contains(property)) {
            throw new IllegalArgumentException("the property belongs to another model: " + property.text());
        }
        return Worker.call(() -> checker.check(property, budget), budget::interrupt);
    }

    /** All reachable states. Throws {@link pass.model.GaveUpException} if the budget runs out. */
    public synchronized BuiltModel build(Budget budget) {
        return Worker.call(() -> checker.build(budget), budget::interrupt);
    }

    /** Whether a check so far has met a deadlock, which in an abstraction need not be reachable. */
    public synchronized boolean hasMetDeadlock() {
        return checker.hasMetDeadlock();
    }
}
