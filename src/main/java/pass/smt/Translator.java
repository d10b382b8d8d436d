package pass.smt;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import pass.model.Definedness;
import pass.model.Expr;
import pass.model.Exprs;
import pass.model.GaveUpException;
import pass.model.Linear;
import pass.model.Op;
import pass.model.Rational;
import pass.model.Type;
import pass.model.Variable;
import pass.smt.Term.Kind;

/** Writes expressions as terms. An operator that has no value gives 0: definedness is asked separately. */
final class Translator {
    private static final int MAX_EXPONENT = 16;

    private final boolean isRelaxed;
    private final Map<Expr, Term> terms = new HashMap<>();
    private final Map<String, Expr> meanings = new HashMap<>();

    private Translator(boolean isRelaxed) {
        this.isRelaxed = isRelaxed;
    }

    static Translator exact() {
        return new Translator(false);
    }

    /** Takes integers for reals, and floor and mod for unknowns: solutions are gained, and none is lost. */
    static Translator overTheReals() {
        return new Translator(true);
    }

    /** What the symbols so far stand for, by their names. */
    Map<String, Expr> meanings() {
        return meanings;
    }

    /** Throws {@link GaveUpException} for what SMT-LIB cannot say. */
    Term translate(Expr expr) {
        Term term = terms.get(expr);
        if (term == null) {
            if (expr instanceof Expr.Apply apply) {
                term = apply(apply);
            } else if (expr instanceof Variable variable) {
                term = symbol(variable.name(), variable);
            } else {
                term = Term.constant(sortOf(expr), ((Expr.Literal) expr).value());
            }
            terms.put(expr, term);
        }
        return term;
    }

    private Type sortOf(Expr expr) {
        return isRelaxed && expr.type() == Type.INT ? Type.REAL : expr.type();
    }

    /** The prefix and the escapes keep a name from being read as anything else. */
    private Term symbol(String name, Expr meaning) {
        Type sort = sortOf(meaning);
        StringBuilder safe = new StringBuilder(sort == Type.BOOL ? "b." : sort == Type.INT ? "i." : "r.");
        for (int i = 0; i < name.length(); i++) {
            char letter = name.charAt(i);
            if ((letter < 128 && Character.isLetterOrDigit(letter)) || "_@.".indexOf(letter) >= 0) {
                safe.append(letter);
            } else {
                safe.append('%').append(HexFormat.of().toHexDigits(letter));
            }
        }
        meanings.put(safe.toString(), meaning);
        return Term.symbol(sort, safe.toString());
    }

    private Term apply(Expr.Apply apply) {
        Type sort = sortOf(apply);
        List<Expr> args = apply.args();
        return switch (apply.op()) {
            case NOT -> negation(apply.arg(0));
            case AND -> Term.of(Kind.AND, sort, all(args, sort));
            case OR -> Term.of(Kind.OR, sort, all(args, sort));
            case ITE -> Term.of(Kind.ITE, sort, translate(args.get(0)), as(sort, args.get(1)), as(sort, args.get(2)));
            case EQ -> comparison(Kind.EQ, args.get(0), args.get(1));
            case LT -> comparison(Kind.LT, args.get(0), args.get(1));
            case LE -> comparison(Kind.LE, args.get(0), args.get(1));
            case ADD -> Term.of(Kind.ADD, sort, all(args, sort));
            case MUL -> Term.of(Kind.MUL, sort, all(args, sort));
            case MIN, MAX -> as(sort, Linear.asConditional(apply));
            case DIV -> division(args.get(0), args.get(1));
            case FLOOR -> isRelaxed ? unknown(apply) : floor(args.get(0));
            case MOD -> isRelaxed ? unknown(apply) : modulo(args.get(0), args.get(1));
            case POW, LOG ->
                Definedness.of(apply).equals(Exprs.FALSE) ? Term.constant(sort, Rational.ZERO) : power(apply);
            case DRAW -> throw beyondSolvers(apply);
        };
    }

    private Term unknown(Expr meaning) {
        return symbol("." + meanings.size(), meaning);
    }

    private List<Term> all(List<Expr> exprs, Type sort) {
        List<Term> all = new ArrayList<>();
        for (Expr expr : exprs) {
            all.add(as(sort, expr));
        }
        return all;
    }

    private Term as(Type sort, Expr expr) {
        Term term = translate(expr);
        if (sort != Type.REAL || term.sort() != Type.INT) {
            return term;
        }
        return term.kind() == Kind.CONSTANT ? Term.constant(sort, term.value()) : Term.of(Kind.TO_REAL, sort, term);
    }

    private Term negation(Expr condition) {
        if (isRelaxed && condition instanceof Expr.Apply order && (order.op() == Op.LE || order.op() == Op.LT)) {
            return comparison(order.op() == Op.LE ? Kind.LT : Kind.LE, order.arg(1), order.arg(0));
        }
        return Term.of(Kind.NOT, Type.BOOL, translate(condition));
    }

    private Term comparison(Kind kind, Expr left, Expr right) {
        if (isRelaxed && kind == Kind.LT && left.type() == Type.INT && right.type() == Type.INT) {
            // The reals would not know that nothing lies between two neighbours.
            return comparison(Kind.LE, Exprs.add(left, Exprs.of(1)), right);
        }
        Type sort = right.type() == Type.REAL ? Type.REAL : sortOf(left);
        return Term.of(kind, Type.BOOL, as(sort, left), as(sort, right));
    }

    private Term division(Expr dividend, Expr divisor) {
        if (divisor instanceof Expr.Literal constant) {
            Rational factor = constant.value().signum() == 0 ? Rational.ZERO : Rational.ONE.divide(constant.value());
            return translate(Exprs.multiply(new Expr.Literal(Type.REAL, factor), dividend));
        }
        Term ratio = Term.of(Kind.DIVIDE, Type.REAL, as(Type.REAL, dividend), as(Type.REAL, divisor));
        return zeroIf(Exprs.eq(divisor, Exprs.of(0)), ratio);
    }

    /** Where it can, as an integer division: solvers are far better at those than at mixed arithmetic. */
    private Term floor(Expr operand) {
        Linear linear = Linear.of(operand);
        if (!linear.hasIntegerKeys()) {
            return Term.of(Kind.TO_INT, Type.INT, as(Type.REAL, operand));
        }
        BigInteger denominator = linear.commonDenominator();
        Term scaled = translate(linear.times(Rational.of(denominator)).toExpr());
        return Term.of(Kind.QUOTIENT, Type.INT, scaled, Term.constant(Type.INT, Rational.of(denominator)));
    }

    /** Not every solver has mod; all round a division by a positive number down. */
    private Term modulo(Expr dividend, Expr divisor) {
        Term quotient = Term.of(Kind.QUOTIENT, Type.INT, translate(dividend), translate(divisor));
        Term multiple = Term.of(Kind.MUL, Type.INT, translate(Exprs.negate(divisor)), quotient);
        return zeroIf(Exprs.le(divisor, Exprs.of(0)), Term.of(Kind.ADD, Type.INT, translate(dividend), multiple));
    }

    private Term zeroIf(Expr isUndefined, Term value) {
        Term zero = Term.constant(value.sort(), Rational.ZERO);
        if (isUndefined instanceof Expr.Literal) {
            return isUndefined.equals(Exprs.TRUE) ? zero : value;
        }
        return Term.of(Kind.ITE, value.sort(), translate(isUndefined), zero, value);
    }

    private Term power(Expr.Apply power) {
        if (power.op() == Op.POW
                && power.arg(1) instanceof Expr.Literal exponent
                && new Variable.Range(0, MAX_EXPONENT).contains(exponent.value())) {
            List<Expr> factors = new ArrayList<>(List.of(new Expr.Literal(power.type(), Rational.ONE)));
            factors.addAll(Collections.nCopies((int) exponent.value().toLong(), power.arg(0)));
            return translate(Exprs.apply(Op.MUL, factors));
        }
        throw beyondSolvers(power);
    }

    private static GaveUpException beyondSolvers(Expr expr) {
        return new GaveUpException("no solver can reason about " + expr);
    }
}
