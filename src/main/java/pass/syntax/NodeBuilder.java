package pass.syntax;

import static pass.syntax.PrismParser.*;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.antlr.v4.runtime.Token;
import pass.model.Expr;
import pass.model.Exprs;
import pass.model.InputException;
import pass.model.Rational;
import pass.model.Span;
import pass.model.Type;

/** Turns the parser's expressions into nodes, grouping operators by precedence. */
final class NodeBuilder {
    private static final int LONG_DIGITS = 18;
    private static final int EXPONENT_DIGITS = 9;

    private final Source source;
    private final PropertyNodeBuilder properties;
    private final Limits limits = new Limits();
    /** An exact number is large, and generated models repeat the same ones. */
    private final Map<String, Expr.Literal> numbers = new HashMap<>();

    NodeBuilder(Source source) {
        this.source = source;
        this.properties = new PropertyNodeBuilder(source, this);
    }

    Node expr(ExprContext expr) {
        if (expr.values.isEmpty()) {
            return new Chain(expr.parts.get(0)).group(0);
        }
        List<Node> conditions = new ArrayList<>();
        List<Node> values = new ArrayList<>();
        for (int i = 0; i < expr.values.size(); i++) {
            conditions.add(new Chain(expr.parts.get(i)).group(0));
            values.add(expr(expr.values.get(i)));
        }
        values.add(new Chain(expr.parts.get(conditions.size())).group(0));
        return new Node.Cases(conditions, values, source.span(expr));
    }

    /** Precedence climbing over one chain of operands and operators. */
    private final class Chain {
        private final ChainContext chain;
        /** The operand that comes next, and how many of its prefixes are already taken. */
        private int position;

        private int prefixesTaken;

        Chain(ChainContext chain) {
            this.chain = chain;
        }

        /** Takes operands for as long as the operators between them have at least this level. */
        Node group(int level) {
            Token first = nextToken();
            limits.enter(source.span(first));
            Node left = prefixed();
            while (position < chain.operands.size() && nextOperator().level >= level) {
                Operator operator = nextOperator();
                List<Node> args = new ArrayList<>(2);
                args.add(left);
                do {
                    boolean subtracted = chain.operators.get(position - 1).getType() == MINUS;
                    Node right = group(operator.groupsToTheRight() ? operator.level : operator.level + 1);
                    args.add(subtracted ? new Node.Operation(Operator.NEGATE, List.of(right), right.span()) : right);
                } while (operator.isAssociative() && position < chain.operands.size() && nextOperator() == operator);
                left = new Node.Operation(operator, List.copyOf(args), since(first));
            }
            limits.leave();
            return left;
        }

        private Node prefixed() {
            OperandContext operand = chain.operands.get(position);
            if (prefixesTaken == operand.prefixes.size()) {
                position++;
                prefixesTaken = 0;
                return single(operand);
            }
            Token prefix = operand.prefixes.get(prefixesTaken++);
            Operator operator = prefix.getType() == NOT ? Operator.NOT : Operator.NEGATE;
            List<Node> args = List.of(group(operator.level));
            return new Node.Operation(operator, args, since(prefix));
        }

        private Token nextToken() {
            OperandContext operand = chain.operands.get(position);
            if (prefixesTaken < operand.prefixes.size()) {
                return operand.prefixes.get(prefixesTaken);
            }
            return operand.measured != null ? operand.measured.start : operand.word;
        }

        private Span since(Token first) {
            return source.span(first, chain.operands.get(position - 1).stop);
        }

        private Operator nextOperator() {
            return switch (chain.operators.get(position - 1).getType()) {
                case IMPLIES -> Operator.IMPLIES;
                case IFF -> Operator.IFF;
                case OR -> Operator.OR;
                case AND -> Operator.AND;
                case EQ -> Operator.EQ;
                case NE -> Operator.NE;
                case LT -> Operator.LT;
                case LE -> Operator.LE;
                case GE -> Operator.GE;
                case GT -> Operator.GT;
                case PLUS, MINUS -> Operator.ADD;
                case TIMES -> Operator.MULTIPLY;
                case DIVIDE -> Operator.DIVIDE;
                default -> Operator.POWER;
            };
        }
    }

    private Node single(OperandContext operand) {
        return operand.measured == null ? primary(operand) : properties.measurement(operand.measured);
    }

    private Node primary(OperandContext operand) {
        Token word = operand.word;
        Span span = source.span(word, operand.stop);
        List<Node> args = new ArrayList<>();
        for (PathContext arg : operand.args) {
            args.add(properties.path(arg));
        }
        return switch (word.getType()) {
            case INTEGER -> literal(Type.INT, span);
            case DECIMAL -> literal(Type.REAL, span);
            case TRUE, FALSE -> new Node.Literal(Exprs.of(word.getType() == TRUE), span);
            case STRING -> new Node.Quoted(source.nameOf(word).text(), span);
            case TAKEN ->
                new Node.Taken(indexed(new Node.Name(source.text(word).substring(1), span), operand.indices), span);
            case LPAREN -> args.get(0);
            case FUNC -> new Node.Call(source.nameOf(operand.function), args, span);
            case FILTER -> filter(source.nameOf(operand.function), args, span);
            case QUANTIFIER -> new Node.Quantified(source.text(word).equals("A"), args.get(0), span);
            case COALITION_START ->
                properties.coalition(operand, operand.goal.prefixes.isEmpty() ? single(operand.goal) : null, span);
            case REDUCER -> new Node.Reduction(source.nameOf(word), binders(operand.over), args.get(0), span);
            default -> {
                Node base = args.isEmpty() ? source.nameOf(word) : new Node.Call(source.nameOf(word), args, span);
                yield operand.selectors.isEmpty() ? base : selection(base, operand.selectors);
            }
        };
    }

    Node.Indexed indexed(Node.Name name, List<ExprContext> contexts) {
        List<Node> indices = new ArrayList<>();
        for (ExprContext index : contexts) {
            indices.add(expr(index));
        }
        return new Node.Indexed(name, List.copyOf(indices));
    }

    Node.Selection selection(Node base, List<SelectorContext> contexts) {
        List<Node.Selector> selectors = new ArrayList<>(contexts.size());
        Span span = base.span();
        for (SelectorContext selector : contexts) {
            boolean isField = selector.field != null;
            Node key = isField ? source.nameOf(selector.field) : expr(selector.index);
            selectors.add(new Node.Selector(key, isField, source.span(selector)));
            span = span.to(source.span(selector));
        }
        return new Node.Selection(base, List.copyOf(selectors), span);
    }

    /** An expression, or the parts of an array or a struct. */
    Node contents(ContentsContext contents) {
        if (contents.value != null) {
            return expr(contents.value);
        }
        List<Node> parts = new ArrayList<>();
        for (ContentsContext part : contents.parts) {
            parts.add(contents(part));
        }
        return contents.fields.isEmpty()
                ? new Node.Elements(loops(contents.loops), parts, source.span(contents))
                : new Node.Fields(source.namesOf(contents.fields), parts, source.span(contents));
    }

    List<Node.Binder> loops(List<LoopContext> loops) {
        List<Node.Binder> binders = new ArrayList<>();
        for (LoopContext loop : loops) {
            binders.addAll(binders(loop.over));
        }
        return List.copyOf(binders);
    }

    List<Node.Binder> binders(BindersContext contexts) {
        List<Node.Binder> binders = new ArrayList<>();
        for (BinderContext binder : contexts.all) {
            Node condition = binder.condition == null ? null : expr(binder.condition);
            binders.add(new Node.Binder(source.nameOf(binder.name), extent(binder.values), condition));
        }
        return binders;
    }

    Node.Extent extent(ExtentContext extent) {
        return new Node.Extent(expr(extent.low), extent.high == null ? null : expr(extent.high), source.span(extent));
    }

    private static Node filter(Node.Name kind, List<Node> args, Span span) {
        if (args.size() > 2) {
            throw new InputException(args.get(2).span(), "a filter takes a kind, a property and states, and no more");
        }
        return new Node.Filter(kind, args.get(0), args.size() == 2 ? args.get(1) : null, span);
    }

    private Node literal(Type type, Span span) {
        String text = span.content();
        Expr.Literal value = numbers.get(text);
        if (value == null) {
            value = new Expr.Literal(type, number(span));
            numbers.put(text, value);
        }
        return new Node.Literal(value, span);
    }

    private static Rational number(Span span) {
        String text = span.content();
        int exponent = Math.max(text.indexOf('e'), text.indexOf('E'));
        if (text.length() <= LONG_DIGITS && exponent < 0 && text.indexOf('.') < 0) {
            return Rational.of(Long.parseLong(text));
        }
        if (text.length() <= Limits.NUMBER_DIGITS && (exponent < 0 || text.length() - exponent <= EXPONENT_DIGITS)) {
            BigDecimal value = new BigDecimal(text);
            if (Math.abs(value.scale()) <= Limits.NUMBER_DIGITS) {
                return Rational.of(value);
            }
        }
        throw new InputException(span, "this number has more than " + Limits.NUMBER_DIGITS + " digits");
    }
}
