package pass.abstraction;

import org.jspecify.annotations.Nullable;
import pass.model.Expr;

/** That a term lies between two cuts. A side without a cut is unbounded. */
public record Cell(Expr term, @Nullable Cut below, @Nullable Cut above) {}
