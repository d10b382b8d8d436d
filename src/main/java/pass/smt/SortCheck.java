package pass.smt;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import pass.model.Type;

/** Holds formulas to the signatures of SMT-LIB's operators, with none of the casts that a solver may add unasked. */
final class SortCheck {
    private final Set<Term> checked = new HashSet<>();

    /** A formula that fails is a bug, and throws {@link IllegalStateException}. */
    void checkFormula(Term formula) {
        if (formula.sort() != Type.BOOL) {
            throw new IllegalStateException("ill-sorted formula: a term of sort " + formula.sort() + " is asserted");
        }
        check(formula);
    }

    private void check(Term term) {
        if (checked.add(term)) {
            term.args().forEach(this::check);
            List<Type> sorts = term.args().stream().map(Term::sort).toList();
            if (!fits(term, sorts)) {
                throw new IllegalStateException(
                        "ill-sorted formula: " + term.kind() + " from " + sorts + " to " + term.sort());
            }
        }
    }

    private static boolean fits(Term term, List<Type> args) {
        Type sort = term.sort();
        boolean isUniform = args.size() >= 2 && Collections.frequency(args, args.get(0)) == args.size();
        boolean isPair = isUniform && args.size() == 2;
        return switch (term.kind()) {
            case SYMBOL -> true;
            case CONSTANT -> sort == Type.REAL || term.value().isInteger();
            case NOT -> sort == Type.BOOL && args.equals(List.of(sort));
            case AND, OR -> sort == Type.BOOL && isUniform && args.get(0) == sort;
            case ITE -> args.equals(List.of(Type.BOOL, sort, sort));
            case EQ -> sort == Type.BOOL && isPair;
            case LT, LE -> sort == Type.BOOL && isPair && args.get(0) != Type.BOOL;
            case ADD, MUL -> sort != Type.BOOL && isUniform && args.get(0) == sort;
            case DIVIDE -> sort == Type.REAL && args.equals(List.of(sort, sort));
            case QUOTIENT -> sort == Type.INT && args.equals(List.of(sort, sort));
            case TO_INT -> sort == Type.INT && args.equals(List.of(Type.REAL));
            case TO_REAL -> sort == Type.REAL && args.equals(List.of(Type.INT));
        };
    }
}
