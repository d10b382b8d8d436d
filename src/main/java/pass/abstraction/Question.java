package pass.abstraction;

import pass.model.Expr;
import pass.model.Exprs;

/** In which cell does this value lie? */
record Question(Expr value, Partition partition) {
    /** Cell 1 where the condition holds, else cell 0. */
    static Question whether(Expr condition) {
        return new Question(Exprs.ite(condition, Exprs.of(1), Exprs.of(0)), Partition.TRUTH);
    }
}
