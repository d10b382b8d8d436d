package pass.model;

/** Proves from its text alone, where that is easy, that a program has no fault in any state. */
public final class Faultless {
    private Faultless() {}

    /** For a DTMC or an MDP, and a query without rewards. */
    public static boolean isProved(Program program, Query query) {
        Interpreter interpreter = new Interpreter(program);
        return program.invariants().isEmpty()
                && new Box().isDefined(query.goal())
                && new Box().isDefined(query.stay())
                && program.synchronisations().stream()
                        .allMatch(move -> move.contested().isEmpty())
                && program.commands().stream().allMatch(command -> isProved(command, interpreter));
    }

    private static boolean isProved(Command command, Interpreter interpreter) {
        if (!new Box().isDefined(command.guard())) {
            return false;
        }
        Box enabled = new Box().assume(command.guard());
        return enabled == null
                || (hasDistribution(command, interpreter)
                        && command.branches().stream()
                                .flatMap(branch -> branch.assignments().stream())
                                .allMatch(assignment -> Relevance.isSafe(assignment, enabled)));
    }

    private static boolean hasDistribution(Command command, Interpreter interpreter) {
        try {
            return command.branches().stream()
                            .allMatch(branch -> branch.weight().isConstant())
                    && !interpreter.weights(command, Valuation.EMPTY).isEmpty();
        } catch (FaultException e) {
            return false;
        }
    }
}
