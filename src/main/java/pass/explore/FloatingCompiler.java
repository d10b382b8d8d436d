package pass.explore;

import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFGE;
import static org.objectweb.asm.Opcodes.IFGT;
import static org.objectweb.asm.Opcodes.IFLE;
import static org.objectweb.asm.Opcodes.IFLT;
import static org.objectweb.asm.Opcodes.IFNE;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import pass.explore.Code.Binary;
import pass.explore.Code.Comparison;
import pass.explore.Code.Constant;
import pass.model.Draw;
import pass.model.Expr;
import pass.model.Expr.Apply;
import pass.model.Exprs;
import pass.model.Op;
import pass.model.Type;
import pass.model.Variable;

/**
 * Compiles for {@link StateLayout#floating}: a real expression gives the bits of a double. Conditions and integers that
 * depend on no real variable and no draw stay exact.
 */
final class FloatingCompiler extends ExprCompiler {
    private static final String DOUBLES = "pass/explore/Doubles";
    /** Doubles hold every integer below this. */
    private static final long EXACT_INTEGERS = 1L << 53;

    private final Map<Expr, Boolean> rounded = new HashMap<>();

    FloatingCompiler(StateLayout layout, Assembler assembler) {
        super(layout, assembler);
    }

    @Override
    Code translate(Expr expr) {
        if (expr instanceof Variable variable) {
            return new Code.Word(layout.field(variable).word());
        } else if (expr instanceof Expr.Literal literal
                && Double.isInfinite(literal.value().approximate())) {
            return new Code.GiveUp();
        } else if (expr instanceof Apply apply && apply.type() == Type.REAL) {
            return real(apply);
        } else if (expr instanceof Apply apply && isRounded(apply)) {
            return fromReals(apply);
        }
        return super.translate(expr);
    }

    private Code real(Apply apply) {
        if (!isRounded(apply) && (apply.isConstant() || (apply.op() == Op.ADD && mayCancel(apply)))) {
            // Rounded terms could leave a rate of 1e-17 where there is none.
            Fraction fraction = Fraction.of(apply);
            return fraction == null ? interpreted(apply) : ratio(fraction.numerator(), fraction.denominator());
        }
        return switch (apply.op()) {
            case DRAW -> new Code.Recall(~Draw.of(apply).serial());
            case ITE -> new Code.Conditional(compile(apply.arg(0)), asDouble(apply.arg(1)), asDouble(apply.arg(2)));
            default -> fold(apply.op().name().toLowerCase(Locale.ROOT), apply.args());
        };
    }

    private boolean mayCancel(Apply sum) {
        return sum.args().stream().anyMatch(term -> ranges.of(term).low() < 0);
    }

    private Code fromReals(Apply apply) {
        boolean hasRealOperand = apply.args().stream().anyMatch(arg -> arg.type() == Type.REAL);
        return switch (hasRealOperand || apply.op() == Op.POW ? apply.op() : Op.NOT) {
            case EQ -> comparison(IFEQ, IFNE, apply.args());
            case LT -> comparison(IFLT, IFGE, apply.args());
            case LE -> comparison(IFLE, IFGT, apply.args());
            case FLOOR -> new Binary(DOUBLES, "floor", compile(apply.arg(0)), new Constant(Long.MAX_VALUE));
            case POW ->
                assembler.conditional(
                        compile(Exprs.le(Exprs.of(0), apply.arg(1))),
                        new Binary(DOUBLES, "floor", fold("pow", apply.args()), new Constant(EXACT_INTEGERS)),
                        new Code.GiveUp());
            default -> super.translate(apply);
        };
    }

    private Code comparison(int ifTrue, int ifFalse, List<Expr> sides) {
        return new Comparison(ifTrue, ifFalse, fold("compare", sides), new Constant(0));
    }

    /** Applies a method of {@link Doubles} from the left. */
    private Code fold(String method, List<Expr> operands) {
        Code result = asDouble(operands.get(0));
        for (Expr operand : operands.subList(1, operands.size())) {
            result = assembler.fit(new Binary(DOUBLES, method, result, asDouble(operand)));
        }
        return result;
    }

    private Code asDouble(Expr number) {
        return number.type() == Type.REAL ? compile(number) : ratio(number, 1);
    }

    private Code ratio(Expr numerator, long denominator) {
        return new Binary(DOUBLES, "ratio", compile(numerator), new Constant(denominator));
    }

    /** Whether it reads a real variable or a draw. */
    private boolean isRounded(Expr expr) {
        if (!(expr instanceof Apply apply)) {
            return expr instanceof Variable && expr.type() == Type.REAL;
        } else if (!rounded.containsKey(apply)) {
            rounded.put(apply, apply.isRandom() || apply.args().stream().anyMatch(this::isRounded));
        }
        return rounded.get(apply);
    }
}
