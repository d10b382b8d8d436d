package pass.smt;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.sosy_lab.common.rationals.Rational;
import org.sosy_lab.java_smt.api.BooleanFormula;
import org.sosy_lab.java_smt.api.BooleanFormulaManager;
import org.sosy_lab.java_smt.api.Formula;
import org.sosy_lab.java_smt.api.FormulaManager;
import org.sosy_lab.java_smt.api.IntegerFormulaManager;
import org.sosy_lab.java_smt.api.NumeralFormula;
import org.sosy_lab.java_smt.api.NumeralFormula.IntegerFormula;
import org.sosy_lab.java_smt.api.NumeralFormulaManager;
import org.sosy_lab.java_smt.api.RationalFormulaManager;

/** Builds terms in a solver. */
final class Encoder {
    private final BooleanFormulaManager booleans;
    private final IntegerFormulaManager integers;
    private final RationalFormulaManager reals;
    private final Map<Term, Formula> encoded = new HashMap<>();

    Encoder(FormulaManager manager) {
        booleans = manager.getBooleanFormulaManager();
        integers = manager.getIntegerFormulaManager();
        reals = manager.getRationalFormulaManager();
    }

    BooleanFormula condition(Term term) {
        return (BooleanFormula) encode(term);
    }

    Formula encode(Term term) {
        Formula formula = encoded.get(term);
        if (formula == null) {
            formula = build(term);
            encoded.put(term, formula);
        }
        return formula;
    }

    private Formula build(Term term) {
        return switch (term.kind()) {
            case SYMBOL ->
                switch (term.sort()) {
                    case BOOL -> booleans.makeVariable(term.name());
                    case INT -> integers.makeVariable(term.name());
                    case REAL -> reals.makeVariable(term.name());
                };
            case CONSTANT ->
                switch (term.sort()) {
                    case BOOL -> booleans.makeBoolean(term.value().signum() != 0);
                    case INT -> integers.makeNumber(term.value().numerator());
                    case REAL ->
                        reals.makeNumber(Rational.of(
                                term.value().numerator(), term.value().denominator()));
                };
            case NOT -> booleans.not(condition(term.arg(0)));
            case AND -> booleans.and(operands(term, BooleanFormula.class));
            case OR -> booleans.or(operands(term, BooleanFormula.class));
            case ITE -> booleans.ifThenElse(condition(term.arg(0)), encode(term.arg(1)), encode(term.arg(2)));
            case TO_INT -> reals.floor((NumeralFormula) encode(term.arg(0)));
            // JavaSMT has no such cast, but lets a real operator take integers.
            case TO_REAL -> reals.multiply(reals.makeNumber(1), (NumeralFormula) encode(term.arg(0)));
            case EQ, LT, LE, ADD, MUL, DIVIDE, QUOTIENT ->
                switch (term.arg(0).sort()) {
                    case BOOL -> booleans.equivalence(condition(term.arg(0)), condition(term.arg(1)));
                    case INT -> arithmetic(term.kind(), integers, operands(term, IntegerFormula.class));
                    case REAL -> arithmetic(term.kind(), reals, operands(term, NumeralFormula.class));
                };
        };
    }

    private <F extends Formula> List<F> operands(Term term, Class<F> type) {
        List<F> operands = new ArrayList<>();
        for (Term arg : term.args()) {
            operands.add(type.cast(encode(arg)));
        }
        return operands;
    }

    private static <F extends NumeralFormula> Formula arithmetic(
            Term.Kind kind, NumeralFormulaManager<F, ? extends F> numbers, List<F> args) {
        F first = args.get(0);
        return switch (kind) {
            case EQ -> numbers.equal(first, args.get(1));
            case LT -> numbers.lessThan(first, args.get(1));
            case LE -> numbers.lessOrEquals(first, args.get(1));
            case ADD, MUL -> {
                F result = first;
                for (F next : args.subList(1, args.size())) {
                    result = kind == Term.Kind.ADD ? numbers.add(result, next) : numbers.multiply(result, next);
                }
                yield result;
            }
            default -> numbers.divide(first, args.get(1));
        };
    }
}
