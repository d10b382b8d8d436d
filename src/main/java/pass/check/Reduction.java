package pass.check;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import pass.logic.Queries;
import pass.model.Direction;
import pass.model.Exprs;
import pass.model.Formula;
import pass.model.Formula.Threshold;
import pass.model.Payoff;
import pass.model.Program;
import pass.model.Query;
import pass.model.Real;
import pass.model.Type;

/** A formula as a question that every engine answers in the initial states. */
record Reduction(Program program, Query query, @Nullable Threshold threshold) {
    static Optional<Reduction> of(Formula formula, Program program) {
        if (formula instanceof Formula.Operator operator) {
            return Queries.of(operator, program.kind())
                    .map(query -> new Reduction(program, query, operator.threshold()));
        } else if (formula instanceof Formula.Atom atom && atom.type() == Type.BOOL) {
            Query atOnce = new Query(Payoff.REACHABILITY, Direction.MIN, Exprs.FALSE, atom.expr(), null, atom.span());
            return Optional.of(new Reduction(program, atOnce, new Threshold(Formula.Relation.GE, Real.ONE)));
        }
        return Optional.empty();
    }
}
