package pass.smt;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;
import org.sosy_lab.java_smt.api.BooleanFormula;
import org.sosy_lab.java_smt.api.Formula;
import org.sosy_lab.java_smt.api.FormulaManager;
import org.sosy_lab.java_smt.api.FunctionDeclaration;
import org.sosy_lab.java_smt.api.visitors.DefaultFormulaVisitor;
import pass.model.Expr;
import pass.model.Exprs;
import pass.model.Op;
import pass.model.Rational;
import pass.model.Variable;

/** Reads a solver's formulas back. They only suggest predicates, so a foreign atom costs no more than itself. */
final class Decoder extends DefaultFormulaVisitor<Optional<Expr>> {
    /** Stands for a condition that has no counterpart among expressions. */
    static final Variable FOREIGN = Variable.bool("?");

    private static final String CONGRUENCE = "int_mod_congr_";

    private final FormulaManager manager;
    private final Map<String, Expr> meanings;
    private final Map<Formula, Optional<Expr>> decoded = new HashMap<>();

    Decoder(FormulaManager manager, Map<String, Expr> meanings) {
        this.manager = manager;
        this.meanings = meanings;
    }

    static Expr.Literal constant(Object value) {
        if (value instanceof org.sosy_lab.common.rationals.Rational fraction) {
            return Exprs.of(Rational.of(fraction.getNum(), fraction.getDen()));
        } else if (value instanceof BigDecimal decimal) {
            return Exprs.of(Rational.of(decimal));
        }
        return value instanceof Boolean truth ? Exprs.of(truth) : Exprs.of(Rational.of((BigInteger) value));
    }

    Expr condition(BooleanFormula formula) {
        return decode(formula).orElseThrow();
    }

    private Optional<Expr> decode(Formula formula) {
        Optional<Expr> expr = decoded.get(formula);
        if (expr == null) {
            expr = manager.visit(formula, this);
            if (expr.isEmpty() && formula instanceof BooleanFormula) {
                expr = Optional.of(FOREIGN);
            }
            decoded.put(formula, expr);
        }
        return expr;
    }

    @Override
    protected Optional<Expr> visitDefault(Formula formula) {
        return Optional.empty();
    }

    @Override
    public Optional<Expr> visitFreeVariable(Formula formula, String name) {
        return Optional.ofNullable(meanings.get(name));
    }

    @Override
    public Optional<Expr> visitConstant(Formula formula, Object value) {
        return Optional.of(constant(value));
    }

    @Override
    public Optional<Expr> visitFunction(Formula formula, List<Formula> operands, FunctionDeclaration<?> function) {
        List<Expr> args = new ArrayList<>();
        for (Formula operand : operands) {
            decode(operand).ifPresent(args::add);
        }
        // MathSAT quotes its operators and adds their sorts, as in `<=_int`.
        String name = function.getName().replace("`", "").replace("_rat", "");
        name = name.equals("to_int") ? "floor" : name.replace("_int", "");
        return Optional.ofNullable(args.size() < operands.size() ? null : apply(name, args));
    }

    static @Nullable Expr apply(String operator, List<Expr> args) {
        if (operator.startsWith(CONGRUENCE)) {
            Expr modulus = constant(new BigInteger(operator.substring(CONGRUENCE.length())));
            return Exprs.eq(Exprs.apply(Op.MOD, Exprs.subtract(args.get(0), args.get(1)), modulus), Exprs.of(0));
        }
        return switch (operator) {
            case "not" -> Exprs.not(args.get(0));
            case "and" -> Exprs.and(args);
            case "or" -> Exprs.or(args);
            case "=>" -> Exprs.implies(Exprs.and(args.subList(0, args.size() - 1)), args.get(args.size() - 1));
            case "xor" -> fromLeft(args, (left, right) -> Exprs.not(Exprs.eq(left, right)));
            case "ite" -> Exprs.apply(Op.ITE, args);
            case "=", "iff" -> chain(args, Exprs::eq);
            case "distinct" -> args.size() == 2 ? Exprs.not(chain(args, Exprs::eq)) : null;
            case "<" -> chain(args, Exprs::lt);
            case "<=" -> chain(args, Exprs::le);
            case ">" -> chain(args, (high, low) -> Exprs.lt(low, high));
            case ">=" -> chain(args, (high, low) -> Exprs.le(low, high));
            case "+" -> Exprs.apply(Op.ADD, args);
            case "*" -> Exprs.apply(Op.MUL, args);
            case "-" -> args.size() == 1 ? Exprs.negate(args.get(0)) : fromLeft(args, Exprs::subtract);
            case "/" -> fromLeft(args, (left, right) -> Exprs.apply(Op.DIV, left, right));
            case "div" -> fromLeft(args, Decoder::quotient);
            case "mod" -> Exprs.apply(Op.MOD, args.get(0), magnitude(args.get(1)));
            case "floor" -> Exprs.apply(Op.FLOOR, args);
            case "to_real" -> args.get(0);
            default -> null;
        };
    }

    /** SMT-LIB's div leaves a remainder that is never negative. */
    private static Expr quotient(Expr dividend, Expr divisor) {
        Expr floor = Exprs.apply(Op.FLOOR, Exprs.apply(Op.DIV, dividend, magnitude(divisor)));
        return Exprs.ite(Exprs.lt(divisor, Exprs.of(0)), Exprs.negate(floor), floor);
    }

    private static Expr magnitude(Expr number) {
        return Exprs.apply(Op.MAX, number, Exprs.negate(number));
    }

    private static Expr fromLeft(List<Expr> args, BinaryOperator<Expr> operator) {
        return args.stream().reduce(operator).orElseThrow();
    }

    private static Expr chain(List<Expr> args, BinaryOperator<Expr> relation) {
        List<Expr> links = new ArrayList<>();
        for (int i = 1; i < args.size(); i++) {
            links.add(relation.apply(args.get(i - 1), args.get(i)));
        }
        return Exprs.and(links);
    }
}
