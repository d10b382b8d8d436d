package pass.syntax;

import java.util.ArrayList;
import java.util.List;
import pass.model.Box;
import pass.model.Checks;
import pass.model.Definedness;
import pass.model.Expr;
import pass.model.Exprs;
import pass.model.Formula;
import pass.model.Formula.Atom;
import pass.model.InputException;
import pass.model.Interval;
import pass.model.Op;
import pass.model.Span;
import pass.model.Type;

/** Writes out {@code for}, and the reductions forall, exists, sum, min and max. */
final class Loops {
    private static final List<String> REDUCERS = List.of("forall", "exists", "sum", "min", "max");

    /** A place where the loop's names have values. They are among the loop's values where the condition holds. */
    record Turn(Lowering place, Expr condition) {
        /** A guard as written, limited to where this turn is taken. */
        Expr guard(Expr written) {
            return condition.equals(Exprs.TRUE) ? written : Checks.discharge(Exprs.and(condition, written), Exprs.TRUE);
        }

        /** For where the state must not decide how many turns there are. */
        Lowering certain(Span span, String what) {
            if (!condition.equals(Exprs.TRUE)) {
                Lowering.constant(condition, span, "the range of " + what);
                Lowering.evaluate(condition, span);
            }
            return place;
        }
    }

    private Loops() {}

    /** The last binder varies fastest. Without binders there is one turn. */
    static List<Turn> turns(List<Node.Binder> binders, Lowering place) {
        List<Turn> turns = List.of(new Turn(place, Exprs.TRUE));
        for (Node.Binder binder : binders) {
            List<Turn> longer = new ArrayList<>();
            for (Turn turn : turns) {
                extend(turn, binder, longer);
                if (longer.size() > Limits.ELEMENTS) {
                    throw Limits.tooMany(binder.values().span(), "these ranges have", "combinations");
                }
            }
            turns = longer;
        }
        return turns;
    }

    private static void extend(Turn outer, Node.Binder binder, List<Turn> turns) {
        Lowering place = outer.place();
        Span span = binder.values().span();
        List<Value.Scalar> ends = Domain.ends(binder.values(), place);
        Expr low = ends.get(0).expr();
        Expr high = ends.get(1).expr();
        Interval lows = extremes(low, span);
        Interval highs = extremes(high, span);
        boolean isTotal = Definedness.of(Exprs.le(low, high)).equals(Exprs.TRUE);
        Domain values = Domain.checked(lows.low(), highs.high(), ends.get(0).enumeration(), span);
        place.symbols.limits.repeat(values.size(), span);
        for (int i = 0; i < values.size(); i++) {
            Value.Scalar value = values.value(i);
            Lowering inside = place.in(place.scope.bind(binder.name().text(), value));
            Expr wanted = binder.condition() == null
                    ? Exprs.TRUE
                    : inside.expr(binder.condition(), Type.BOOL, "what follows 'where'");
            Expr condition = Exprs.and(
                    outer.condition(),
                    isTotal && lows.high() <= values.low() + i ? Exprs.TRUE : Exprs.le(low, value.expr()),
                    isTotal && values.low() + i <= highs.low() ? Exprs.TRUE : Exprs.le(value.expr(), high),
                    wanted);
            if (!condition.equals(Exprs.FALSE)) {
                turns.add(new Turn(inside, condition));
            }
        }
    }

    private static Interval extremes(Expr end, Span span) {
        if (end.isConstant()) {
            long value = Domain.whole(end, span);
            return new Interval(value, value);
        }
        Interval values = new Box().of(end);
        if (!values.isBounded()) {
            throw new InputException(span, "an end of this range depends on the state, and has no bound");
        }
        return values;
    }

    static Formula reduce(Node.Reduction reduction, Lowering outer, boolean inPath) {
        String word = reduction.reducer().text();
        Span span = reduction.span();
        Op op = switch (word) {
            case "forall" -> Op.AND;
            case "exists" -> Op.OR;
            case "sum" -> Op.ADD;
            case "min" -> Op.MIN;
            case "max" -> Op.MAX;
            default ->
                throw Hints.unknown("reduction", word, reduction.reducer().span(), REDUCERS);
        };
        boolean isLogic = op == Op.AND || op == Op.OR;
        Atom neutral = new Atom(isLogic ? Exprs.of(op == Op.AND) : Exprs.of(0), span);
        boolean hasNeutral = op != Op.MIN && op != Op.MAX;
        List<Formula> terms = new ArrayList<>();
        for (Turn turn : turns(reduction.binders(), outer)) {
            Lowering place = hasNeutral ? turn.place() : turn.certain(span, word);
            Formula term = place.typed(
                    reduction.body(), isLogic ? Type.BOOL : Type.REAL, "the body of " + word, inPath && isLogic);
            Expr condition = turn.condition();
            if (condition.equals(Exprs.TRUE)) {
                terms.add(term);
            } else if (op == Op.AND) {
                terms.add(outer.apply(Op.OR, span, new Atom(Exprs.not(condition), span), term));
            } else if (op == Op.OR) {
                terms.add(outer.apply(Op.AND, span, new Atom(condition, span), term));
            } else {
                terms.add(outer.apply(Op.ITE, span, new Atom(condition, span), term, neutral));
            }
        }
        if (terms.isEmpty() && !hasNeutral) {
            throw new InputException(span, "the range of " + word + " is empty");
        }
        return terms.isEmpty() ? neutral : terms.size() == 1 ? terms.get(0) : outer.apply(op, span, terms);
    }
}
