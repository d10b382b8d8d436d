package pass.abstraction;

import java.util.ArrayList;
import java.util.List;
import pass.model.Expr;
import pass.model.Exprs;
import pass.model.Valuation;
import pass.model.Variable;

/**
 * A set of concrete states: the unknowns are in their ranges, each of the terms is in its cell, and a condition holds.
 *
 * @param known the value of every other variable
 */
record Region(List<Variable> unknowns, Valuation known, List<Question> terms, int[] cells, Expr condition) {
    /** The expression with the known values put in. */
    Expr specialise(Expr expr) {
        return expr.substitute(variable -> unknowns.contains(variable) ? variable : Exprs.of(known.get(variable)));
    }

    /** This set as a condition on the unknowns. */
    Expr toExpr() {
        List<Expr> conjuncts = new ArrayList<>(List.of(condition));
        for (Variable unknown : unknowns) {
            conjuncts.add(unknown.admits(unknown));
        }
        for (int i = 0; i < cells.length; i++) {
            conjuncts.add(
                    terms.get(i).partition().contains(cells[i], terms.get(i).value()));
        }
        return specialise(Exprs.and(conjuncts));
    }
}
