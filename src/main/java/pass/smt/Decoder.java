package pass.smt;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.sosy_lab.java_smt.api.BooleanFormula;
import org.sosy_lab.java_smt.api.Formula;
import org.sosy_lab.java_smt.api.FormulaManager;
import org.sosy_lab.java_smt.api.FunctionDeclaration;
import org.sosy_lab.java_smt.api.visitors.DefaultFormulaVisitor;
import org.sosy_lab.java_smt.api.visitors.TraversalProcess;
import pass.model.Expr;
import pass.model.Exprs;
import pass.model.Op;
import pass.model.Rational;
import pass.model.Variable;

/** Reads the atoms of a solver's formulas back. They only suggest predicates, so one that is foreign is dropped. */
final class Decoder extends DefaultFormulaVisitor<Optional<Expr>> {
    private final FormulaManager manager;
    private final Map<String, Variable> symbols;
    private final Map<Formula, Optional<Expr>> decoded = new HashMap<>();

    Decoder(FormulaManager manager, Map<String, Variable> symbols) {
        this.manager = manager;
        this.symbols = symbols;
    }

    static Rational number(Object value) {
        return value instanceof org.sosy_lab.common.rationals.Rational fraction
                ? Rational.of(fraction.getNum(), fraction.getDen())
                : Rational.of((BigInteger) value);
    }

    List<Expr> atoms(BooleanFormula formula) {
        List<Expr> atoms = new ArrayList<>();
        Set<Formula> seen = new HashSet<>();
        manager.visitRecursively(formula, new DefaultFormulaVisitor<>() {
            @Override
            protected TraversalProcess visitDefault(Formula other) {
                return TraversalProcess.CONTINUE;
            }

            @Override
            public TraversalProcess visitFunction(Formula call, List<Formula> args, FunctionDeclaration<?> function) {
                if (call instanceof BooleanFormula && !(args.get(0) instanceof BooleanFormula) && seen.add(call)) {
                    decode(call).ifPresent(atoms::add);
                }
                return TraversalProcess.CONTINUE;
            }
        });
        return atoms;
    }

    private Optional<Expr> decode(Formula formula) {
        Optional<Expr> expr = decoded.get(formula);
        if (expr == null) {
            expr = manager.visit(formula, this);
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
        return Optional.ofNullable(symbols.get(name));
    }

    @Override
    public Optional<Expr> visitConstant(Formula formula, Object value) {
        return Optional.of(value instanceof Boolean truth ? Exprs.of(truth) : Exprs.of(number(value)));
    }

    @Override
    public Optional<Expr> visitFunction(Formula formula, List<Formula> operands, FunctionDeclaration<?> function) {
        List<Expr> args = new ArrayList<>();
        for (Formula operand : operands) {
            decode(operand).ifPresent(args::add);
        }
        if (args.size() < operands.size()) {
            return Optional.empty();
        }
        return Optional.ofNullable(
                switch (function.getName()) {
                    case "not" -> Exprs.not(args.get(0));
                    case "and" -> Exprs.and(args);
                    case "or" -> Exprs.or(args);
                    case "ite" -> Exprs.apply(Op.ITE, args);
                    case "=" -> Exprs.eq(args.get(0), args.get(1));
                    case "<" -> Exprs.lt(args.get(0), args.get(1));
                    case "<=" -> Exprs.le(args.get(0), args.get(1));
                    case ">" -> Exprs.lt(args.get(1), args.get(0));
                    case ">=" -> Exprs.le(args.get(1), args.get(0));
                    case "+" -> Exprs.apply(Op.ADD, args);
                    case "*" -> Exprs.apply(Op.MUL, args);
                    case "-" -> args.size() == 1
                            ? Exprs.negate(args.get(0))
                            : Exprs.subtract(args.get(0), Exprs.apply(Op.ADD, args.subList(1, args.size())));
                    case "/" -> Exprs.apply(Op.DIV, args);
                    case "div" -> Exprs.apply(Op.FLOOR, Exprs.apply(Op.DIV, args));
                    case "mod" -> Exprs.apply(Op.MOD, args);
                    case "to_int" -> Exprs.apply(Op.FLOOR, args);
                    case "to_real" -> args.get(0);
                    default -> null;
                });
    }
}
