package pass.logic;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import pass.model.Bounds;
import pass.model.Direction;
import pass.model.Formula;
import pass.model.InputException;
import pass.model.Op;
import pass.model.Rational;
import pass.model.Real;
import pass.model.Span;
import pass.model.Tolerance;
import pass.model.Type;
import pass.model.UndefinedException;
import pass.model.Valuation;

/** Logic in three values and arithmetic on bounds. What jumps, such as a comparison, asks for all it needs itself. */
public final class Operation implements Term {
    private final Op op;
    private final Type type;
    private final Span span;
    private final List<Term> args;
    private final Locator locator;

    /** Says where a problem is. */
    @FunctionalInterface
    public interface Locator {
        InputException locate(int state, Span span, String problem);
    }

    public Operation(Formula.Compound formula, List<Term> args, Locator locator) {
        this.op = formula.op();
        this.type = formula.type();
        this.span = formula.span();
        this.args = args;
        this.locator = locator;
    }

    @Override
    public Bounds at(int state, Tolerance tolerance) {
        try {
            return switch (op) {
                case NOT -> Intervals.not(args.get(0).at(state, tolerance));
                case AND -> junction(state, tolerance, 0);
                case OR -> junction(state, tolerance, 1);
                case ITE -> choice(state, tolerance);
                case EQ, LT, LE, FLOOR, MOD -> settled(state);
                case ADD, MUL, MIN, MAX, DIV, POW, LOG, DRAW -> estimate(state, tolerance);
            };
        } catch (UndefinedException e) {
            throw locator.locate(state, span, String.valueOf(e.getMessage()));
        }
    }

    @Override
    public @Nullable Real exactlyAt(int state) {
        Real point = Tightening.point(at(state, Tolerance.DEFAULT));
        try {
            return point != null || type == Type.BOOL ? point : fromExactOperands(state);
        } catch (UndefinedException e) {
            throw locator.locate(state, span, String.valueOf(e.getMessage()));
        }
    }

    private Bounds junction(int state, Tolerance tolerance, double deciding) {
        boolean isOpen = false;
        for (Term arg : args) {
            Bounds truth = isOpen ? ifEvaluated(arg, state, tolerance) : arg.at(state, tolerance);
            if (truth.width() > 0) {
                isOpen = true;
            } else if (truth.lower() == deciding) {
                return truth;
            }
        }
        return isOpen ? UNKNOWN : deciding == 0 ? TRUE : FALSE;
    }

    private Bounds choice(int state, Tolerance tolerance) {
        Bounds condition = args.get(0).at(state, tolerance);
        return condition.width() == 0
                ? args.get(condition.lower() == 1 ? 1 : 2).at(state, tolerance)
                : ifEvaluated(args.get(1), state, tolerance).hull(ifEvaluated(args.get(2), state, tolerance));
    }

    /** An operand that may be skipped, in which case its fault is none. */
    private Bounds ifEvaluated(Term arg, int state, Tolerance tolerance) {
        try {
            return arg.at(state, tolerance);
        } catch (InputException perhaps) {
            return widest();
        }
    }

    private Bounds widest() {
        return type == Type.BOOL ? UNKNOWN : ANY_NUMBER;
    }

    private Bounds settled(int state) {
        Bounds bounds = widest();
        for (Tolerance stage : Tightening.STAGES) {
            bounds = estimate(state, stage);
            if (bounds.width() == 0) {
                return bounds;
            }
        }
        return Tightening.orExactly(bounds, fromExactOperands(state));
    }

    private Bounds estimate(int state, Tolerance tolerance) {
        Bounds result = args.get(0).at(state, tolerance);
        for (int i = 1; i < args.size(); i++) {
            result = combine(result, args.get(i).at(state, tolerance));
        }
        return op == Op.FLOOR ? Intervals.floor(result) : result;
    }

    private Bounds combine(Bounds left, Bounds right) {
        return switch (op) {
            case EQ -> Intervals.equal(left, right);
            case LT -> Intervals.less(left, right);
            case LE -> Intervals.not(Intervals.less(right, left));
            case ADD -> Intervals.add(left, right);
            case MUL -> Intervals.multiply(left, right);
            case DIV -> Intervals.divide(left, right);
            case MIN -> left.extreme(Direction.MIN, right);
            case MAX -> left.extreme(Direction.MAX, right);
            default -> {
                Real x = finite(left);
                Real y = finite(right);
                yield Tightening.orExactly(ANY_NUMBER, x == null || y == null ? null : apply(List.of(x, y)));
            }
        };
    }

    private static @Nullable Real finite(Bounds bounds) {
        return Double.isFinite(bounds.lower()) && Double.isFinite(bounds.upper())
                ? new Real(Rational.exactly(bounds.lower()), Rational.exactly(bounds.upper()))
                : null;
    }

    private @Nullable Real fromExactOperands(int state) {
        if (op == Op.ITE) {
            Bounds condition = args.get(0).at(state, Tolerance.DEFAULT);
            return condition.width() > 0
                    ? null
                    : args.get(condition.lower() == 1 ? 1 : 2).exactlyAt(state);
        }
        List<Real> values = new ArrayList<>();
        for (Term arg : args) {
            Real value = arg.exactlyAt(state);
            if (value != null) {
                values.add(value);
            } else if (op != Op.MIN || arg.at(state, SO_FAR).lower() < Double.POSITIVE_INFINITY) {
                return null;
            }
        }
        return values.isEmpty() ? null : apply(values);
    }

    /** Null where the operands are too vague to tell; throws only if exact ones have no result. */
    private @Nullable Real apply(List<Real> values) {
        try {
            return op == Op.FLOOR
                    ? values.get(0).floor()
                    : values.stream()
                            .reduce((left, right) -> Valuation.apply(op, type, left, right))
                            .orElseThrow();
        } catch (UndefinedException e) {
            if (values.stream().allMatch(Real::isExact)) {
                throw e;
            }
            return null;
        }
    }
}
