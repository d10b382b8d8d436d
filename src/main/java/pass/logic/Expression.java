package pass.logic;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import pass.explore.StateFunction;
import pass.game.Weights;
import pass.model.Bounds;
import pass.model.Expr;
import pass.model.Formula.Atom;
import pass.model.Real;
import pass.model.Tolerance;
import pass.model.Type;
import pass.model.UndefinedException;

/** An expression over the variables. It is evaluated only where it is asked for, as it may be faulty elsewhere. */
final class Expression implements Term {
    private final BuiltModel model;
    private final Atom atom;
    private final Weights numbers = new Weights();
    /** For each of the numbers so far. */
    private final List<Bounds> bounds = new ArrayList<>();

    private @Nullable StateFunction function;

    Expression(BuiltModel model, Atom atom) {
        this.model = model;
        this.atom = atom;
    }

    @Override
    public Bounds at(int state, Tolerance tolerance) {
        int id = evaluate(state);
        if (atom.type() == Type.BOOL) {
            return id == 0 ? FALSE : TRUE;
        }
        while (bounds.size() <= id) {
            bounds.add(Bounds.of(number(bounds.size())));
        }
        return bounds.get(id);
    }

    @Override
    public Real exactlyAt(int state) {
        int id = evaluate(state);
        return atom.type() != Type.BOOL ? number(id) : id == 0 ? Real.ZERO : Real.ONE;
    }

    private Real number(int id) {
        return Objects.requireNonNull(numbers.value(id));
    }

    private int evaluate(int state) {
        Expr expr = atom.expr();
        if (function == null) {
            function = atom.type() == Type.BOOL
                    ? StateFunction.of(model.space(), expr)
                    : StateFunction.of(model.space(), List.of(expr), values -> values.evaluate(expr), numbers);
        }
        try {
            return function.apply(state);
        } catch (UndefinedException e) {
            throw model.fault(state, atom.span(), String.valueOf(e.getMessage()));
        }
    }
}
