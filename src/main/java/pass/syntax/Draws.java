package pass.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import pass.model.Distribution;
import pass.model.Draw;
import pass.model.Expr;
import pass.model.Exprs;
import pass.model.InputException;
import pass.model.Type;

/** Lowers and numbers the random draws of one instance, and keeps them to its updates. */
final class Draws {
    private boolean areAllowed;
    private int count;

    <T> T allowed(boolean allowed, Supplier<T> lowering) {
        boolean before = areAllowed;
        areAllowed = allowed;
        try {
            return lowering.get();
        } finally {
            areAllowed = before;
        }
    }

    /** A double, or a bool for a Bernoulli draw. */
    Expr lower(Distribution distribution, Node.Call call, Lowering place) {
        if (!areAllowed) {
            throw new InputException(
                    call.span(),
                    "a draw can only stand in an update",
                    "hint: draw into a variable, as in (x'=" + distribution.signature() + "), and read that");
        } else if (call.args().size() != distribution.arity()) {
            throw new InputException(call.span(), "this draw is written " + distribution.signature());
        }
        List<Expr> parameters = new ArrayList<>();
        for (Node arg : call.args()) {
            parameters.add(place.expr(arg, Type.REAL, "an argument of " + distribution.word()));
        }
        Expr value = new Draw(distribution, count++, parameters).expr();
        return distribution == Distribution.BERNOULLI ? Exprs.lt(Exprs.of(0), value) : value;
    }
}
