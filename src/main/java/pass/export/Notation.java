package pass.export;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import pass.abstraction.Cell;
import pass.abstraction.Cut;
import pass.abstraction.Predicate;
import pass.model.Expr;
import pass.model.Exprs;
import pass.model.Linear;
import pass.model.Op;
import pass.model.Rational;
import pass.model.Type;
import pass.model.Variable;

/** Writes what an abstraction knows in the user's terms. Inside it, a bool is an int of the same name. */
final class Notation {
    private final Map<String, Variable> declared = new HashMap<>();

    Notation(List<Variable> variables) {
        variables.forEach(variable -> declared.put(variable.name(), variable));
    }

    /** As in {@code x = 3} and {@code sent = true}. */
    String equation(Expr term, Rational value) {
        return term instanceof Variable variable && isBool(variable)
                ? variable + " = " + (value.signum() != 0)
                : term(term) + " = " + value;
    }

    String predicate(Predicate predicate) {
        return cell(new Cell(predicate.term(), null, predicate.cut()));
    }

    /** As in {@code 3 <= x <= 5}, {@code x - y = 2} and {@code level > 0.5}. */
    String cell(Cell cell) {
        Expr term = cell.term();
        End low = cell.below() == null ? null : lowEnd(cell.below(), term.type());
        End high = cell.above() == null
                ? null
                : new End(cell.above().value(), cell.above().isStrict());
        Variable.Range range = term instanceof Variable variable ? variable.range() : null;
        End least = low == null && range != null ? new End(Rational.of(range.low()), false) : low;
        End most = high == null && range != null ? new End(Rational.of(range.high()), false) : high;
        if (least != null && least.equals(most)) {
            return equation(term, least.value());
        } else if (high != null) {
            return (low == null ? "" : low.value() + low.symbol("<")) + term(term) + high.symbol("<") + high.value();
        }
        return term(term) + (low == null ? " is anything" : low.symbol(">") + low.value());
    }

    String term(Expr term) {
        StringBuilder text = new StringBuilder();
        Map<Expr, Rational> coefficients = Linear.of(term).coefficients();
        coefficients.forEach((key, factor) -> {
            boolean isNegative = factor.signum() < 0;
            text.append(text.isEmpty() ? (isNegative ? "-" : "") : (isNegative ? " - " : " + "));
            text.append(factor.abs().equals(Rational.ONE) ? "" : factor.abs() + "*");
            Expr shown = key.equals(term) && key instanceof Variable ? key : withBools(key);
            text.append(shown instanceof Expr.Apply apply && apply.op() == Op.ITE ? "(" + shown + ")" : shown);
        });
        return text.toString();
    }

    private Expr withBools(Expr expr) {
        return expr.substitute(variable ->
                isBool(variable) ? Exprs.ite(Variable.bool(variable.name()), Exprs.of(1), Exprs.of(0)) : variable);
    }

    private boolean isBool(Variable variable) {
        @Nullable Variable original = declared.get(variable.name());
        return original != null && original.type() == Type.BOOL;
    }

    private static End lowEnd(Cut cut, Type type) {
        return type == Type.INT && !cut.isStrict()
                ? new End(cut.value().add(Rational.ONE), false)
                : new End(cut.value(), !cut.isStrict());
    }

    private record End(Rational value, boolean isOpen) {
        String symbol(String strict) {
            return " " + strict + (isOpen ? " " : "= ");
        }
    }
}
