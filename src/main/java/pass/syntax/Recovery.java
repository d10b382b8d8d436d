package pass.syntax;

import static pass.syntax.PrismParser.*;

import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.IntervalSet;
import org.jspecify.annotations.Nullable;
import pass.model.InputException;

/** Finds the end of a property that does not parse, so that those after it can still be checked. */
final class Recovery {
    private static final IntervalSet PROPERTY_STARTS =
            new IntervalSet(STRING, P, R, S, OPTIMUM, QUANTIFIER, FILTER, COALITION_START);
    private static final IntervalSet OPERAND_ENDS =
            new IntervalSet(ID, TAKEN, INTEGER, DECIMAL, TRUE, FALSE, STRING, RPAREN, RBRACKET, RBRACE, STRAY);
    private static final IntervalSet DECLARATION_STARTS =
            new IntervalSet(MODEL_TYPE, CONST, FORMULA, LABEL, GLOBAL, MODULE, REWARDS, SYSTEM);

    /** From the first token to the last, with the name that it starts with; {@code next} is what follows it. */
    record Damaged(Node.@Nullable Name name, Token first, Token last, Token next, InputException fault) {}

    private Recovery() {}

    /** Makes the lexer's next token this one. */
    static void rewind(PrismLexer lexer, Token token) {
        lexer.reset();
        lexer.getInputStream().seek(token.getStartIndex());
        lexer.setLine(token.getLine());
        lexer.setCharPositionInLine(token.getCharPositionInLine());
    }

    /**
     * Reads the item at {@code start} again, as far as a semicolon, a declaration, or a line that starts a property and
     * is indented no further. Throws the fault if the item does not look like a property.
     */
    static Damaged skip(Source source, PrismLexer lexer, Token start, InputException fault) {
        rewind(lexer, start);
        Token opening = lexer.nextToken();
        boolean isProperty = PROPERTY_STARTS.contains(opening.getType());
        if (DECLARATION_STARTS.contains(opening.getType())) {
            throw fault;
        }
        Token first = opening;
        Token last = opening;
        Token next = lexer.nextToken();
        Node.Name name = null;
        if (opening.getType() == STRING && next.getType() == COLON) {
            name = source.nameOf(opening);
            last = next;
            next = lexer.nextToken();
            first = ends(opening, last, next) ? last : next;
        }
        while (!ends(opening, last, next)) {
            isProperty |= last.getType() == EQ && next.getType() == QUESTION && last.getLine() == opening.getLine();
            if (next.getType() == OPEN_COMMENT) {
                throw fault;
            }
            last = next;
            next = lexer.nextToken();
        }
        if (!isProperty) {
            throw fault;
        }
        return new Damaged(name, first, last, next, fault);
    }

    private static boolean ends(Token opening, Token last, Token next) {
        boolean startsLine =
                next.getLine() > last.getLine() && next.getCharPositionInLine() <= opening.getCharPositionInLine();
        return next.getType() == EOF
                || next.getType() == SEMICOLON
                || (startsLine && DECLARATION_STARTS.contains(next.getType()))
                || (startsLine
                        && OPERAND_ENDS.contains(last.getType())
                        && (PROPERTY_STARTS.contains(next.getType()) || Keywords.namesTimeOperator(next)));
    }
}
