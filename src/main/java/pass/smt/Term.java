package pass.smt;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import pass.model.Expr;
import pass.model.Rational;
import pass.model.Type;

/** An SMT-LIB term: what a solver is sent, and what a script shows. Terms are shared, and compared by identity. */
final class Term {
    enum Kind {
        SYMBOL(""),
        CONSTANT(""),
        NOT("not"),
        AND("and"),
        OR("or"),
        ITE("ite"),
        EQ("="),
        LT("<"),
        LE("<="),
        ADD("+"),
        MUL("*"),
        DIVIDE("/"),
        QUOTIENT("div"),
        TO_INT("to_int"),
        TO_REAL("to_real");

        private final String operator;

        Kind(String operator) {
            this.operator = operator;
        }
    }

    private final Kind kind;
    private final Type sort;
    private final String name;
    private final @Nullable Rational value;
    private final List<Term> args;
    private final boolean isLinear;

    private Term(Kind kind, Type sort, String name, @Nullable Rational value, List<Term> args) {
        this.kind = kind;
        this.sort = sort;
        this.name = name;
        this.value = value;
        this.args = args;
        int varying = 0;
        boolean hasLinearArgs = true;
        for (Term arg : args) {
            varying += arg.kind == Kind.CONSTANT ? 0 : 1;
            hasLinearArgs &= arg.isLinear;
        }
        boolean divides = kind == Kind.DIVIDE || kind == Kind.QUOTIENT;
        isLinear = hasLinearArgs && (divides ? arg(1).kind == Kind.CONSTANT : kind != Kind.MUL || varying <= 1);
    }

    static Term symbol(Type sort, String name) {
        return new Term(Kind.SYMBOL, sort, name, null, List.of());
    }

    /** Truth values are 0 and 1, as in an {@link Expr.Literal}. */
    static Term constant(Type sort, Rational value) {
        return new Term(Kind.CONSTANT, sort, "", value, List.of());
    }

    static Term of(Kind kind, Type sort, List<Term> args) {
        return new Term(kind, sort, kind.operator, null, args);
    }

    static Term of(Kind kind, Type sort, Term... args) {
        return of(kind, sort, List.of(args));
    }

    Kind kind() {
        return kind;
    }

    Type sort() {
        return sort;
    }

    /** Of a symbol or an operator. */
    String name() {
        return name;
    }

    Rational value() {
        return Objects.requireNonNull(value);
    }

    List<Term> args() {
        return args;
    }

    Term arg(int index) {
        return args.get(index);
    }

    boolean isLinear() {
        return isLinear;
    }
}
