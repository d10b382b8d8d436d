package pass.syntax;

import java.nio.CharBuffer;
import java.util.Objects;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CodePointBuffer;
import org.antlr.v4.runtime.CodePointCharStream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.UnbufferedTokenStream;
import org.antlr.v4.runtime.misc.ParseCancellationException;
import pass.model.InputException;

/** Runs the generated parser over one text. Each command is converted as it ends, so that no large tree is kept. */
final class SourceParser extends PrismParser {
    /** A pair of parentheses passes through five rules. */
    private static final int RULE_DEPTH = 5 * Limits.DEPTH;

    /** UTF-16 has a zero byte by here, even after a byte-order mark. */
    private static final int UTF16_PROBE = 3;

    private final Source source;
    private final DocumentBuilder builder;
    private final PrismLexer lexer;
    private Keywords keywords;
    private int depth;

    private SourceParser(Source source) {
        this(source, lexer(source));
    }

    private SourceParser(Source source, PrismLexer lexer) {
        super(new UnbufferedTokenStream<>(lexer));
        this.source = source;
        this.lexer = lexer;
        this.builder = new DocumentBuilder(source);
        this.keywords = new Keywords(source, getTokenStream());
        setBuildParseTree(false);
        removeErrorListeners();
        setErrorHandler(new BailErrorStrategy());
    }

    /** A fault of syntax in a property is kept as that property's; any other is thrown. */
    static Document parse(Source source) {
        SourceParser parser = new SourceParser(source);
        int previousEnd = 0;
        while (parser.getCurrentToken().getType() != EOF) {
            Token start = parser.getCurrentToken();
            try {
                previousEnd = parser.readItem(previousEnd);
            } catch (InputException fault) {
                if (source.text().lastIndexOf(0, UTF16_PROBE) >= 0) {
                    throw new InputException(
                            source.span(start),
                            "this file starts with zero bytes: it is UTF-16, or not text at all",
                            "hint: save it as UTF-8");
                }
                previousEnd = parser.skipProperty(start, fault, previousEnd);
            }
        }
        return parser.builder.document();
    }

    /** Gives the offset where the item ends. */
    private int readItem(int previousEnd) {
        try {
            keywords.atItem();
            ItemContext item = item();
            SyntaxErrors.checkEnd(source, item, getTokenStream());
            builder.add(item, previousEnd);
            return item.stop.getStopIndex() + 1;
        } catch (ParseCancellationException e) {
            throw explain(e);
        }
    }

    private int skipProperty(Token start, InputException fault, int previousEnd) {
        Recovery.Damaged damaged = Recovery.skip(source, lexer, start, fault);
        builder.addDamaged(damaged, start.getStartIndex(), previousEnd);
        Recovery.rewind(lexer, damaged.next());
        setTokenStream(new UnbufferedTokenStream<>(lexer));
        keywords = new Keywords(source, getTokenStream());
        depth = 0;
        return damaged.last().getStopIndex() + 1;
    }

    /** Reads {@code NAME=value}, whose name is known to be one, and gives the value. */
    static Node parseSetting(Source source) {
        SourceParser parser = new SourceParser(source);
        try {
            parser.getTokenStream().consume();
            parser.getTokenStream().consume();
            parser.keywords.atItem();
            ContentsContext value = parser.contents();
            if (parser.getCurrentToken().getType() != EOF) {
                throw new InputException(source.span(parser.getCurrentToken()), "this is not part of a value");
            }
            return new NodeBuilder(source).contents(value);
        } catch (ParseCancellationException e) {
            throw parser.explain(e);
        }
    }

    /** The stream is one of chars, not code points, so that tokens' positions are offsets into the text. */
    private static PrismLexer lexer(Source source) {
        CharBuffer chars = CharBuffer.wrap(source.text().toCharArray());
        return new PrismLexer(CodePointCharStream.fromBuffer(CodePointBuffer.withChars(chars)));
    }

    private InputException explain(ParseCancellationException failure) {
        RecognitionException cause = (RecognitionException) Objects.requireNonNull(failure.getCause());
        return SyntaxErrors.explain(source, cause, getTokenStream());
    }

    @Override
    public Token consume() {
        Token consumed = super.consume();
        keywords.after(consumed, getContext());
        return consumed;
    }

    @Override
    public void enterRule(ParserRuleContext context, int state, int rule) {
        if (depth == RULE_DEPTH) {
            throw Limits.tooDeep(source.span(getCurrentToken()));
        }
        depth++;
        super.enterRule(context, state, rule);
    }

    @Override
    public void exitRule() {
        ParserRuleContext context = getContext();
        super.exitRule();
        depth--;
        // Rules also exit while a fault passes through them, and then they lack their semicolon or have an exception.
        if (context.exception == null && context.stop != null && context.stop.getType() == SEMICOLON) {
            builder.collect(context);
        }
    }
}
