package pass.syntax;

import java.util.List;
import pass.model.Expr;
import pass.model.Exprs;
import pass.model.InputException;
import pass.model.Op;
import pass.model.Span;

/** Refuses input that would exhaust the stack or the heap, here or in the engines, while that is still cheap. */
final class Limits {
    static final int DEPTH = 500;
    static final int NUMBER_DIGITS = 10_000;
    /** Of an array, a range or a family. */
    static final int ELEMENTS = 200_000;

    /** For all that loops, arrays and calls write out. A term is one step. */
    private static final long STEPS = 10_000_000;

    private static final int STEPS_OF_A_REPETITION = 10;
    private static final int NUMBER_BITS = 1 << 17;
    private static final long EXPRESSION_SIZE = 5_000_000;
    private static final long TOTAL_OPERANDS = 40_000_000;

    private int depth;
    private long operands;
    private long steps;

    /** Accounts for elements, turns of a loop or calls. */
    void repeat(long times, Span span) {
        work(times * STEPS_OF_A_REPETITION, span);
    }

    /** Accounts for work that constant folding may leave no trace of. */
    void work(long count, Span span) {
        steps += count;
        if (steps > STEPS) {
            throw tooLarge(span, "the loops, arrays and calls up to here take more than " + STEPS + " steps");
        }
    }

    /** So that a property that is too large leaves the next its due. */
    void startProperty() {
        steps = 0;
    }

    /** Goes one level down; {@link #leave} comes back up. */
    void enter(Span span) {
        if (depth == DEPTH) {
            throw tooDeep(span);
        }
        depth++;
    }

    void leave() {
        depth--;
    }

    /** Builds an expression, and accounts for it. */
    Expr build(Op op, List<Expr> args, Span span) {
        if (op == Op.MUL) {
            checkProduct(args, span);
        }
        Expr expr = Exprs.apply(op, args);
        if (expr instanceof Expr.Literal literal) {
            checkNumber(literal.value().bitLength(), span);
        }
        if (expr instanceof Expr.Apply apply) {
            operands += apply.args().size();
            if (apply.depth() > DEPTH) {
                throw tooDeep(span);
            } else if (apply.size() > EXPRESSION_SIZE) {
                throw tooLarge(span, "this expression has more than " + EXPRESSION_SIZE + " terms");
            } else if (operands > TOTAL_OPERANDS) {
                throw tooLarge(span, "the input has more than " + TOTAL_OPERANDS + " terms");
            }
        }
        return expr;
    }

    /** Comes before the folding, in which the constants' lengths add up. */
    private static void checkProduct(List<Expr> factors, Span span) {
        long bits = 0;
        for (Expr factor : factors) {
            Expr first = factor instanceof Expr.Apply inner && inner.op() == Op.MUL ? inner.arg(0) : factor;
            bits += first instanceof Expr.Literal literal ? literal.value().bitLength() - 2 : 0;
        }
        checkNumber(bits, span);
    }

    private static void checkNumber(long bits, Span span) {
        if (bits > NUMBER_BITS) {
            throw new InputException(span, "this number is too large: it needs more than " + NUMBER_BITS + " bits");
        }
    }

    static InputException tooDeep(Span span) {
        return new InputException(span, "this is nested too deeply: the limit is " + DEPTH + " levels");
    }

    static InputException tooMany(Span span, String subject, String things) {
        return new InputException(span, subject + " more than " + ELEMENTS + " " + things);
    }

    static InputException tooLarge(Span span, String problem) {
        return new InputException(
                span,
                problem + " when written out",
                "hint: a chain of definitions that each use the one before twice doubles at every step");
    }
}
