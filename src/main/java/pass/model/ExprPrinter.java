package pass.model;

import java.util.List;
import java.util.Locale;
import pass.model.Expr.Apply;
import pass.model.Expr.Literal;

/** Writes expressions as PRISM text that reads back with the same meaning. */
final class ExprPrinter {
    /** How tightly a form binds, loosest first. */
    private enum Level {
        CONDITIONAL,
        OR,
        AND,
        NOT,
        EQUALITY,
        ORDER,
        SUM,
        PRODUCT,
        OPERAND
    }

    private static final Literal MINUS_ONE = Exprs.of(-1);

    private final StringBuilder out = new StringBuilder();

    private ExprPrinter() {}

    static String print(Expr expr) {
        ExprPrinter printer = new ExprPrinter();
        printer.write(expr, Level.CONDITIONAL);
        return printer.out.toString();
    }

    /** Adds parentheses if the expression binds less tightly than its place needs. */
    private void write(Expr expr, Level needed) {
        int start = out.length();
        Level level = Level.OPERAND;
        if (expr instanceof Apply apply) {
            level = operation(apply);
        } else if (expr instanceof Literal literal) {
            level = literal(literal);
        } else {
            out.append(expr);
        }
        if (level.compareTo(needed) < 0) {
            out.insert(start, '(').append(')');
        }
    }

    private Level literal(Literal literal) {
        if (literal.type() == Type.BOOL) {
            out.append(literal.equals(Exprs.TRUE));
            return Level.OPERAND;
        }
        String text = literal.value().toString();
        out.append(text).append(literal.type() == Type.REAL && literal.value().isInteger() ? ".0" : "");
        return text.contains("/") ? Level.PRODUCT : Level.OPERAND;
    }

    private Level operation(Apply apply) {
        List<Expr> args = apply.args();
        return switch (apply.op()) {
            case NOT -> negation(apply.arg(0));
            case AND -> infix(args, " & ", Level.AND, Level.NOT);
            case OR -> infix(args, " | ", Level.OR, Level.AND);
            case ITE -> conditional(apply);
            case EQ -> equality(args, "=");
            case LT -> order(args, "<", ">");
            case LE -> order(args, "<=", ">=");
            case ADD -> sum(args);
            case MUL -> product(args);
            case DIV -> infix(args, "/", Level.PRODUCT, Level.OPERAND);
            case MIN, MAX, FLOOR, MOD, POW, LOG -> call(apply.op().name().toLowerCase(Locale.ROOT), args);
            case DRAW -> draw(Draw.of(apply));
        };
    }

    private Level infix(List<Expr> args, String symbol, Level level, Level operands) {
        for (int i = 0; i < args.size(); i++) {
            out.append(i == 0 ? "" : symbol);
            write(args.get(i), operands);
        }
        return level;
    }

    private Level equality(List<Expr> args, String symbol) {
        side(args.get(0), args.get(1));
        out.append(symbol);
        side(args.get(1), args.get(0));
        return Level.EQUALITY;
    }

    /** One side of a comparison. Opposite an enum, a number is written as the member that it stands for. */
    private void side(Expr side, Expr other) {
        if (side instanceof Literal literal
                && other instanceof Variable variable
                && !variable.members().isEmpty()) {
            out.append(variable.show(literal.value()));
        } else {
            write(side, Level.SUM);
        }
    }

    private Level negation(Expr operand) {
        if (operand instanceof Apply inner && inner.op() == Op.EQ) {
            return equality(inner.args(), "!=");
        }
        out.append('!');
        write(operand, Level.OPERAND);
        return Level.NOT;
    }

    private Level conditional(Apply apply) {
        infix(apply.args().subList(0, 2), " ? ", Level.CONDITIONAL, Level.OR);
        out.append(" : ");
        write(apply.arg(2), Level.CONDITIONAL);
        return Level.CONDITIONAL;
    }

    /** A constant goes on the right. The space keeps PRISM from reading an arrow in {@code x<-1}. */
    private Level order(List<Expr> args, String symbol, String mirrored) {
        boolean mirror = args.get(0) instanceof Literal;
        write(args.get(mirror ? 1 : 0), Level.SUM);
        int right = out.append(mirror ? mirrored : symbol).length();
        side(args.get(mirror ? 0 : 1), args.get(mirror ? 1 : 0));
        if (out.charAt(right) == '-') {
            out.insert(right, ' ');
        }
        return Level.ORDER;
    }

    private Level sum(List<Expr> terms) {
        write(terms.get(0), Level.PRODUCT);
        for (Expr term : terms.subList(1, terms.size())) {
            Expr factor = term instanceof Apply product && product.op() == Op.MUL ? product.arg(0) : term;
            boolean negative =
                    factor instanceof Literal literal && literal.value().signum() < 0;
            out.append(negative ? '-' : '+');
            write(negative ? Exprs.negate(term) : term, Level.PRODUCT);
        }
        return Level.SUM;
    }

    private Level product(List<Expr> factors) {
        boolean negated = factors.get(0).equals(MINUS_ONE);
        out.append(negated ? "-" : "");
        return infix(factors.subList(negated ? 1 : 0, factors.size()), "*", Level.PRODUCT, Level.OPERAND);
    }

    private Level draw(Draw draw) {
        call(draw.distribution().word(), draw.parameters());
        if (draw.distribution() != Distribution.BERNOULLI) {
            return Level.OPERAND;
        }
        out.append(" ? 1.0 : 0.0");
        return Level.CONDITIONAL;
    }

    private Level call(String function, List<Expr> args) {
        out.append(function).append('(');
        infix(args, ", ", Level.OPERAND, Level.CONDITIONAL);
        out.append(')');
        return Level.OPERAND;
    }
}
