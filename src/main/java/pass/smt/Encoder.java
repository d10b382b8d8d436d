package pass.smt;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import org.sosy_lab.java_smt.api.BooleanFormula;
import org.sosy_lab.java_smt.api.BooleanFormulaManager;
import org.sosy_lab.java_smt.api.Formula;
import org.sosy_lab.java_smt.api.FormulaManager;
import org.sosy_lab.java_smt.api.IntegerFormulaManager;
import org.sosy_lab.java_smt.api.NumeralFormula;
import org.sosy_lab.java_smt.api.NumeralFormula.IntegerFormula;
import org.sosy_lab.java_smt.api.RationalFormulaManager;
import pass.model.Expr;
import pass.model.Exprs;
import pass.model.GaveUpException;
import pass.model.Linear;
import pass.model.Op;
import pass.model.Rational;
import pass.model.Type;
import pass.model.Variable;

/** Writes expressions as a solver's formulas. A division by the constant 0 is 0: definedness is asked separately. */
final class Encoder {
    private static final int MAX_EXPONENT = 16;

    private final BooleanFormulaManager booleans;
    private final IntegerFormulaManager integers;
    private final RationalFormulaManager reals;
    private final Map<Expr, Formula> encoded = new HashMap<>();
    private final Map<String, Variable> symbols = new HashMap<>();

    Encoder(FormulaManager manager) {
        booleans = manager.getBooleanFormulaManager();
        integers = manager.getIntegerFormulaManager();
        reals = manager.getRationalFormulaManager();
    }

    /** The variables met so far, by their names in the solver. */
    Map<String, Variable> symbols() {
        return symbols;
    }

    BooleanFormula condition(Expr expr) {
        return (BooleanFormula) encode(expr);
    }

    NumeralFormula number(Expr expr) {
        return (NumeralFormula) encode(expr);
    }

    private IntegerFormula integer(Expr expr) {
        return (IntegerFormula) encode(expr);
    }

    private Formula encode(Expr expr) {
        Formula formula = encoded.get(expr);
        if (formula == null) {
            formula = expr instanceof Expr.Apply apply
                    ? apply(apply)
                    : expr instanceof Variable variable ? variable(variable) : literal((Expr.Literal) expr);
            encoded.put(expr, formula);
        }
        return formula;
    }

    private Formula variable(Variable variable) {
        // The prefix keeps a user's name from being one of SMT-LIB's own.
        String name = "v." + variable.name();
        symbols.put(name, variable);
        return switch (variable.type()) {
            case BOOL -> booleans.makeVariable(name);
            case INT -> integers.makeVariable(name);
            case REAL -> reals.makeVariable(name);
        };
    }

    private Formula literal(Expr.Literal literal) {
        Rational value = literal.value();
        return switch (literal.type()) {
            case BOOL -> booleans.makeBoolean(value.signum() != 0);
            case INT -> integers.makeNumber(value.numerator());
            case REAL -> reals.makeNumber(
                    org.sosy_lab.common.rationals.Rational.of(value.numerator(), value.denominator()));
        };
    }

    private Formula apply(Expr.Apply apply) {
        return switch (apply.op()) {
            case NOT -> booleans.not(condition(apply.arg(0)));
            case AND -> booleans.and(conditions(apply));
            case OR -> booleans.or(conditions(apply));
            case ITE -> booleans.ifThenElse(
                    condition(apply.arg(0)),
                    encode(Exprs.widen(apply.arg(1), apply.type())),
                    encode(Exprs.widen(apply.arg(2), apply.type())));
            case EQ, LT, LE -> compare(apply.op(), apply.arg(0), apply.arg(1));
            case ADD -> reduce(apply, integers::add, reals::add);
            case MUL -> reduce(apply, integers::multiply, reals::multiply);
            case MIN, MAX -> encode(Linear.asConditional(apply));
            case DIV -> divide(apply.arg(0), apply.arg(1));
            case FLOOR -> floor(apply.arg(0));
            case MOD -> modulo(apply.arg(0), apply.arg(1));
            case POW -> power(apply);
            case LOG -> throw beyondSolvers(apply);
        };
    }

    private List<BooleanFormula> conditions(Expr.Apply junction) {
        List<BooleanFormula> operands = new ArrayList<>();
        for (Expr arg : junction.args()) {
            operands.add(condition(arg));
        }
        return operands;
    }

    private BooleanFormula compare(Op op, Expr left, Expr right) {
        if (left.type() == Type.BOOL) {
            return booleans.equivalence(condition(left), condition(right));
        } else if (left.type() == Type.INT && right.type() == Type.INT) {
            return switch (op) {
                case EQ -> integers.equal(integer(left), integer(right));
                case LT -> integers.lessThan(integer(left), integer(right));
                default -> integers.lessOrEquals(integer(left), integer(right));
            };
        }
        return switch (op) {
            case EQ -> reals.equal(number(left), number(right));
            case LT -> reals.lessThan(number(left), number(right));
            default -> reals.lessOrEquals(number(left), number(right));
        };
    }

    private Formula reduce(
            Expr.Apply apply, BinaryOperator<IntegerFormula> onIntegers, BinaryOperator<NumeralFormula> onReals) {
        NumeralFormula result = number(apply.arg(0));
        for (Expr arg : apply.args().subList(1, apply.args().size())) {
            result = apply.type() == Type.INT
                    ? onIntegers.apply((IntegerFormula) result, integer(arg))
                    : onReals.apply(result, number(arg));
        }
        return result;
    }

    private Formula divide(Expr dividend, Expr divisor) {
        if (divisor instanceof Expr.Literal constant) {
            Rational factor = constant.value().signum() == 0 ? Rational.ZERO : Rational.ONE.divide(constant.value());
            return encode(Exprs.multiply(new Expr.Literal(Type.REAL, factor), dividend));
        }
        return reals.divide(number(Exprs.widen(dividend, Type.REAL)), number(Exprs.widen(divisor, Type.REAL)));
    }

    /** Where it can, as an integer division: solvers are far better at those than at mixed arithmetic. */
    private Formula floor(Expr operand) {
        Linear linear = Linear.of(operand);
        if (!linear.hasIntegerKeys()) {
            return reals.floor(number(operand));
        }
        BigInteger denominator = linear.commonDenominator();
        IntegerFormula scaled = integer(linear.times(Rational.of(denominator)).toExpr());
        return integers.divide(scaled, integers.makeNumber(denominator));
    }

    private Formula modulo(Expr dividend, Expr divisor) {
        if (divisor instanceof Expr.Literal constant && constant.value().signum() <= 0) {
            return integers.makeNumber(0);
        }
        // Not every solver has mod; all round a division by a positive number down.
        IntegerFormula quotient = integers.divide(integer(dividend), integer(divisor));
        return integers.subtract(integer(dividend), integers.multiply(integer(divisor), quotient));
    }

    private Formula power(Expr.Apply power) {
        if (power.arg(1) instanceof Expr.Literal exponent
                && new Variable.Range(0, MAX_EXPONENT).contains(exponent.value())) {
            List<Expr> factors = new ArrayList<>(List.of(new Expr.Literal(power.type(), Rational.ONE)));
            factors.addAll(Collections.nCopies((int) exponent.value().toLong(), power.arg(0)));
            return encode(Exprs.apply(Op.MUL, factors));
        }
        throw beyondSolvers(power);
    }

    private static GaveUpException beyondSolvers(Expr expr) {
        return new GaveUpException("no solver can reason about " + expr);
    }
}
