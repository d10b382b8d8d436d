package pass.syntax;

import static pass.syntax.PrismParser.*;

import java.util.Map;
import java.util.Set;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenStream;
import org.antlr.v4.runtime.WritableToken;
import org.antlr.v4.runtime.misc.IntervalSet;

/**
 * Gives the next token the type that its neighbours call for. Words that PRISM does not reserve become keywords only
 * where a name could not stand, and the parser needs no more than one token to decide.
 */
final class Keywords {
    private static final IntervalSet OPERAND_STARTS = new IntervalSet(
            ID, INTEGER, DECIMAL, TRUE, FALSE, STRING, TAKEN, LPAREN, NOT, MIN, MAX, FUNC, P, R, S, OPTIMUM);
    private static final IntervalSet RELATIONS = new IntervalSet(LT, LE, GE, GT);
    private static final IntervalSet ARITHMETIC =
            new IntervalSet(ID, INTEGER, DECIMAL, PLUS, MINUS, TIMES, DIVIDE, POWER, LPAREN, RPAREN, DOT);
    private static final IntervalSet INDEXED = new IntervalSet(ID, TAKEN, RPAREN, RBRACKET);
    private static final IntervalSet OPERAND_ENDS = new IntervalSet(ID, INTEGER, RPAREN, RBRACKET);
    /** In {@code P>p[1] [ F x ]}, what can follow an index but not the operator's own brackets. */
    private static final IntervalSet THRESHOLD_GOES_ON =
            new IntervalSet(LBRACKET, DOT, PLUS, MINUS, TIMES, DIVIDE, POWER);

    /** Storm's operators, which are names in PRISM. The first letter tells them apart. */
    private static final Set<String> TIME_OPERATORS = Set.of("T", "Tmin", "Tmax", "Smin", "Smax");

    private static final Map<String, String> UNSUPPORTED = Map.ofEntries(
            Map.entry("csg", "concurrent games (csg)"),
            Map.entry("tptg", "timed games (tptg)"),
            Map.entry("pta", "timed automata (pta)"),
            Map.entry("popta", "timed automata (popta)"),
            Map.entry("pomdp", "partially observable models (pomdp)"),
            Map.entry("observable", "partially observable models"),
            Map.entry("observables", "partially observable models"),
            Map.entry("ma", "Markov automata (ma)"),
            Map.entry("ctmdp", "continuous-time decision processes (ctmdp)"),
            Map.entry("lts", "labelled transition systems (lts)"));
    private static final IntervalSet DECLARATION_STARTS =
            new IntervalSet(ID, CONST, OLD_DOUBLE, FORMULA, LABEL, GLOBAL, MODULE, REWARDS, INIT, SYSTEM, STRING);

    private final Source source;
    private final TokenStream tokens;

    Keywords(Source source, TokenStream tokens) {
        this.source = source;
        this.tokens = tokens;
    }

    void atItem() {
        if (type(1) == STRING && type(2) == COLON) {
            retype(TITLE);
        } else if (type(1) == ID) {
            String word = word();
            if (UNSUPPORTED.containsKey(word) && DECLARATION_STARTS.contains(type(2))) {
                throw Hints.unsupported(UNSUPPORTED.get(word), source.span(tokens.LT(1)));
            } else if (word.equals("smg") && (DECLARATION_STARTS.contains(type(2)) || type(2) == MODEL_TYPE)) {
                retype(MODEL_TYPE);
            } else if (word.equals("player") && type(2) == ID) {
                retype(PLAYER);
            } else if ((word.equals("pred") || word.equals("invar"))
                    && (OPERAND_STARTS.contains(type(2)) || type(2) == MINUS)) {
                retype(word.equals("pred") ? PRED : INVAR);
            } else if (type(2) == ID && type(3) == LBRACE && (word.equals("enum") || word.equals("struct"))) {
                retype(word.equals("enum") ? ENUM : STRUCT);
            } else if (isTimeOperator()) {
                retype(TIME_OPERATOR);
            }
        }
        binds();
    }

    /** {@code rule} is the one that has just taken {@code previous}. */
    void after(Token previous, ParserRuleContext rule) {
        int before = previous.getType();
        boolean opensBody = before == LBRACKET && rule instanceof MeasurementContext;
        binds();
        switch (type(1)) {
            case LPAREN -> retypeIf(isAssignment(1), ASSIGN);
            case LBRACKET -> {
                if (rule instanceof ModuleContext) {
                    retypeIf(isBinder(2), FAMILY);
                } else if (takesIndex(previous, rule)) {
                    retypeIf(!isInThreshold(rule) || THRESHOLD_GOES_ON.contains(type(pastBrackets(1))), INDEX);
                }
            }
            case TRUE ->
                retypeIf(rule instanceof CommandContext && (type(2) == SEMICOLON || type(2) == PLUS), NO_CHANGE);
            case S -> retypeIf(opensBody && (type(2) == RBRACKET || type(2) == LBRACE), LONG_RUN);
            case STRING -> retypeIf(before == REWARDS || (before == SYSTEM && startsProcess(type(2))), TITLE);
            case ID -> {
                if (before == CONST) {
                    retypeIf(type(2) == ID, TYPE_NAME);
                } else if (rule instanceof BinderContext && before == ID) {
                    retypeIf(word().equals("in"), IN);
                } else if (OPERAND_ENDS.contains(before) && isInBinder(rule)) {
                    retypeIf(word().equals("where"), WHERE);
                } else if (isInPlayer(rule)) {
                    retypeIf(word().equals("endplayer"), ENDPLAYER);
                } else if (opensBody && (word().equals("Fc") || word().equals("F0"))) {
                    retypeIf(OPERAND_STARTS.contains(type(2)), GAME_REWARD);
                } else if (type(2) == LPAREN) {
                    // In F<=t (a), the parentheses hold the target.
                    retypeIf(Builtin.named(word()) == null && isInBound(rule) && !isCall(), BOUND_NAME);
                } else {
                    retypeIf(isTimeOperator() && !isInBound(rule), TIME_OPERATOR);
                }
            }
            default -> {}
        }
    }

    private static boolean isInPlayer(ParserRuleContext rule) {
        ParserRuleContext outer = rule instanceof MemberContext ? rule.getParent() : rule;
        return outer instanceof PlayerItemContext || (outer instanceof ItemContext && outer.start.getType() == PLAYER);
    }

    static boolean namesTimeOperator(Token token) {
        return TIME_OPERATORS.contains(token.getText());
    }

    private static boolean startsProcess(int type) {
        return type == ID || type == STRING || type == LPAREN;
    }

    /** Marks a word that {@code (name in} follows: in PRISM, two names never stand side by side in parentheses. */
    private void binds() {
        if ((type(1) == ID || type(1) == MIN || type(1) == MAX) && type(2) == LPAREN && isBinder(3)) {
            int body = 1;
            while (type(body) == ID && type(body + 1) == LPAREN && is(body, "for")) {
                body = pastBrackets(body + 1);
            }
            retype(body == 1 ? REDUCER : isAssignment(body) ? FOR_UPDATE : FOR);
        }
    }

    private boolean isBinder(int ahead) {
        return type(ahead) == ID && type(ahead + 1) == ID && is(ahead + 1, "in");
    }

    private boolean isAssignment(int ahead) {
        if (type(ahead) != LPAREN || type(ahead + 1) != ID) {
            return false;
        }
        int next = ahead + 2;
        while (type(next) == LBRACKET || type(next) == DOT) {
            next = type(next) == DOT ? next + 2 : pastBrackets(next);
        }
        return type(next) == PRIME;
    }

    /** An index starts on the line of what it selects from, so that a missing semicolon is reported as that. */
    private boolean takesIndex(Token previous, ParserRuleContext rule) {
        if (!INDEXED.contains(previous.getType())
                || previous.getLine() != tokens.LT(1).getLine()
                || type(2) == TEMPORAL) {
            return false;
        } else if (rule instanceof OperandContext operand) {
            // The label is set only after its token is taken.
            int word = (operand.word == null ? previous : operand.word).getType();
            return word == ID || word == TAKEN;
        }
        return rule instanceof SelectorContext
                || rule instanceof VariableContext
                || rule instanceof ConstantContext
                || rule instanceof MemberContext
                || rule instanceof AssignmentContext;
    }

    /** In {@code F<=f(2) goal}, the target comes after the parentheses. */
    private boolean isCall() {
        int next = type(pastBrackets(2));
        return next == TEMPORAL || next == QUANTIFIER || (next != R && OPERAND_STARTS.contains(next));
    }

    /** The position after the bracket or parenthesis that closes the one at {@code ahead}. */
    private int pastBrackets(int ahead) {
        int next = ahead;
        int open = 0;
        do {
            int type = type(next++);
            open += type == LPAREN || type == LBRACKET ? 1 : type == RPAREN || type == RBRACKET ? -1 : 0;
        } while (open > 0 && type(next) != EOF && type(next) != SEMICOLON);
        return next;
    }

    private static boolean isInBound(ParserRuleContext rule) {
        return aroundExpression(rule) instanceof LimitContext;
    }

    private static boolean isInBinder(ParserRuleContext rule) {
        return aroundExpression(selected(rule)) instanceof ExtentContext;
    }

    private static boolean isInThreshold(ParserRuleContext rule) {
        return aroundExpression(selected(rule)) instanceof MeasurementContext operator && operator.relation != null;
    }

    /** The operand that a selector has just ended, or else the rule itself. */
    private static ParserRuleContext selected(ParserRuleContext rule) {
        return rule instanceof SelectorContext ? rule.getParent() : rule;
    }

    private static ParserRuleContext aroundExpression(ParserRuleContext rule) {
        ParserRuleContext outer = rule;
        while (outer instanceof OperandContext || outer instanceof ChainContext || outer instanceof ExprContext) {
            outer = outer.getParent();
        }
        return outer;
    }

    /** {@code T=?}, or a comparison that a bracket with a path formula follows. */
    private boolean isTimeOperator() {
        if (!RELATIONS.contains(type(2))) {
            return type(2) == EQ && type(3) == QUESTION && TIME_OPERATORS.contains(word());
        } else if (!TIME_OPERATORS.contains(word())) {
            return false;
        }
        int ahead = 3;
        for (int open = 0; open > 0 || ARITHMETIC.contains(type(ahead)) || type(ahead) == LBRACKET; ahead++) {
            int type = type(ahead);
            if (type == TEMPORAL || type == UNTIL || type == STRING || type == EOF || type == SEMICOLON) {
                return type != EOF && type != SEMICOLON;
            }
            open += type == LBRACKET ? 1 : type == RBRACKET ? -1 : 0;
        }
        return false;
    }

    private int type(int ahead) {
        return tokens.LA(ahead);
    }

    private boolean is(int ahead, String word) {
        return source.text(tokens.LT(ahead)).equals(word);
    }

    private String word() {
        return source.text(tokens.LT(1));
    }

    private void retypeIf(boolean condition, int type) {
        if (condition) {
            retype(type);
        }
    }

    private void retype(int type) {
        ((WritableToken) tokens.LT(1)).setType(type);
    }
}
