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
    private static final IntervalSet OPERAND_STARTS =
            new IntervalSet(ID, INTEGER, DECIMAL, TRUE, FALSE, STRING, TAKEN, LPAREN, NOT, MIN, MAX, FUNC, P, R, S, OPTIMUM);
    private static final IntervalSet RELATIONS = new IntervalSet(LT, LE, GE, GT);
    private static final IntervalSet ARITHMETIC =
            new IntervalSet(ID, INTEGER, DECIMAL, PLUS, MINUS, TIMES, DIVIDE, POWER, LPAREN, RPAREN);
    private static final Set<String> TIME_OPERATORS = Set.of("T", "Tmin", "Tmax");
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
            } else if (isTimeOperator()) {
                retype(TIME_OPERATOR);
            }
        }
    }

    /** {@code rule} is the one that has just taken {@code previous}. */
    void after(Token previous, ParserRuleContext rule) {
        int before = previous.getType();
        boolean opensBody = before == LBRACKET && rule instanceof MeasurementContext;
        switch (type(1)) {
            case LPAREN -> retypeIf(type(2) == ID && type(3) == PRIME, ASSIGN);
            case TRUE ->
                retypeIf(rule instanceof CommandContext && (type(2) == SEMICOLON || type(2) == PLUS), NO_CHANGE);
            case S -> retypeIf(opensBody && (type(2) == RBRACKET || type(2) == LBRACE), LONG_RUN);
            case STRING -> retypeIf(before == REWARDS || (before == SYSTEM && startsProcess(type(2))), TITLE);
            case ID -> {
                if (before == CONST) {
                    retypeIf(type(2) == ID && word().equals("float"), DOUBLE);
                } else if (isInPlayer(rule)) {
                    retypeIf(word().equals("endplayer"), ENDPLAYER);
                } else if (opensBody && (word().equals("Fc") || word().equals("F0"))) {
                    retypeIf(OPERAND_STARTS.contains(type(2)), GAME_REWARD);
                } else if (type(2) == LPAREN) {
                    // In F<=t (a), the parentheses hold the target.
                    retypeIf(Builtin.named(word()) == null && isInBound(rule), BOUND_NAME);
                } else {
                    retypeIf(isTimeOperator() && !isInBound(rule), TIME_OPERATOR);
                }
            }
            default -> {}
        }
    }

    private static boolean isInPlayer(ParserRuleContext rule) {
        return rule instanceof PlayerItemContext || (rule instanceof ItemContext && rule.start.getType() == PLAYER);
    }

    private static boolean startsProcess(int type) {
        return type == ID || type == STRING || type == LPAREN;
    }

    private static boolean isInBound(ParserRuleContext rule) {
        ParserRuleContext outer = rule;
        while (outer instanceof OperandContext || outer instanceof ChainContext || outer instanceof ExprContext) {
            outer = outer.getParent();
        }
        return outer instanceof LimitContext;
    }

    /** {@code T=?}, or a comparison that a bracket follows. */
    private boolean isTimeOperator() {
        if (!RELATIONS.contains(type(2))) {
            return type(2) == EQ && type(3) == QUESTION && TIME_OPERATORS.contains(word());
        } else if (!TIME_OPERATORS.contains(word())) {
            return false;
        }
        int ahead = 3;
        while (ARITHMETIC.contains(type(ahead))) {
            ahead++;
        }
        return type(ahead) == LBRACKET;
    }

    private int type(int ahead) {
        return tokens.LA(ahead);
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
