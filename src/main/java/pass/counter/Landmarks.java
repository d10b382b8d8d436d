package pass.counter;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import pass.abstraction.Precision;
import pass.abstraction.Predicate;
import pass.abstraction.Problem;
import pass.model.Box;
import pass.model.Command;
import pass.model.Expr;
import pass.model.Exprs;
import pass.model.Interval;
import pass.model.Type;
import pass.model.Variable;

/** Predicates that acceleration needs, and that refinement would take for ever to count its way to. */
public final class Landmarks {
    /** Stands in for an unknown that may be as large as it likes. */
    private static final long HUGE = 1L << 56;

    private static final long WIDE = 64;

    private Landmarks() {}

    /** None of them is in the precision. */
    public static List<Predicate> of(Problem problem, Precision precision) {
        List<Predicate> landmarks = new ArrayList<>();
        for (Command command : problem.program().commands()) {
            for (Command.Branch branch : command.branches()) {
                for (Command.Assignment assignment : branch.assignments()) {
                    // Where a counter saturates, say.
                    Predicate.atomsOf(Exprs.le(assignment.value(), assignment.variable())).stream()
                            .filter(atom -> precision.terms().containsKey(atom.term()))
                            .forEach(landmarks::add);
                }
            }
        }
        Box start = Objects.requireNonNullElse(
                new Box().assume(problem.program().init().expr()), new Box());
        for (Expr term : precision.terms().keySet()) {
            for (Variable variable : term.variables()) {
                boolean isParameter = problem.parameters().contains(variable) || variable.equals(term);
                if (isParameter
                        && variable.type() == Type.INT
                        && !precision.exact().contains(variable)) {
                    landmarks.addAll(witnesses(variable, start.of(variable)));
                }
            }
        }
        landmarks.removeIf(precision::has);
        return landmarks;
    }

    /** Singles out the extreme values of an unknown: the initial states that have them witness a supremum or infimum. */
    private static List<Predicate> witnesses(Variable unknown, Interval values) {
        List<Predicate> predicates = new ArrayList<>();
        if (values.size() > WIDE) {
            for (long end : new long[] {Math.max(-HUGE, values.low()), Math.min(HUGE, values.high())}) {
                predicates.addAll(Predicate.atomsOf(Exprs.eq(unknown, Exprs.of(end))));
            }
        }
        return predicates;
    }
}
