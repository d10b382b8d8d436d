package pass.smt;

import java.util.List;
import pass.model.Expr;
import pass.model.Valuation;

/** Whether a path formula has a solution. */
public sealed interface PathResult {
    record Feasible(Valuation witness) implements PathResult {}

    /** With the atoms of its sequence interpolants, if the solver could give any. */
    record Spurious(List<Expr> atoms) implements PathResult {}

    /** No solver can tell, or the solution that one found is irrational. */
    record Undecided() implements PathResult {}
}
