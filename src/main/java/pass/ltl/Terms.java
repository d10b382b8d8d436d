package pass.ltl;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import pass.ltl.Ltl.Kind;

/** Makes formulas, each once and with its constants folded. */
final class Terms {
    private record Key(Kind kind, long number, List<Ltl> args) {}

    private final Map<Key, Ltl> made = new HashMap<>();
    final Ltl yes = make(Kind.TRUE, 0, List.of());
    final Ltl no = make(Kind.FALSE, 0, List.of());
    final Ltl step = make(Kind.STEP, 0, List.of());

    Ltl constant(boolean value) {
        return value ? yes : no;
    }

    Ltl literal(int atom, boolean holds) {
        return make(holds ? Kind.ATOM : Kind.NOT_ATOM, atom, List.of());
    }

    Ltl and(Ltl first, Ltl second) {
        return junction(true, List.of(first, second));
    }

    Ltl or(Ltl first, Ltl second) {
        return junction(false, List.of(first, second));
    }

    Ltl junction(boolean isAnd, Collection<Ltl> operands) {
        Kind kind = isAnd ? Kind.AND : Kind.OR;
        NavigableSet<Ltl> args = new TreeSet<>();
        for (Ltl operand : operands) {
            args.addAll(operand.kind == kind ? operand.args : List.of(operand));
        }
        args.remove(constant(isAnd));
        if (args.contains(constant(!isAnd))) {
            return constant(!isAnd);
        }
        return args.isEmpty() ? constant(isAnd) : args.size() == 1 ? args.first() : make(kind, 0, List.copyOf(args));
    }

    Ltl next(long steps, Ltl operand) {
        return steps == 0 || operand.isTrue() || operand.isFalse() ? operand : make(Kind.NEXT, steps, List.of(operand));
    }

    /** A weak until also holds if {@code left} does for ever, or up to the bound and at it. */
    Ltl until(boolean isWeak, Ltl left, Ltl right, long bound) {
        if (right.isTrue() || left.isFalse() || (right.isFalse() && !isWeak)) {
            return right;
        }
        return isWeak && left.isTrue() ? yes : make(isWeak ? Kind.WEAK_UNTIL : Kind.UNTIL, bound, List.of(left, right));
    }

    Ltl always(Ltl operand) {
        return until(true, operand, no, Ltl.UNBOUNDED);
    }

    Ltl eventually(Ltl operand) {
        return until(false, yes, operand, Ltl.UNBOUNDED);
    }

    /** A function that changes each part of a formula, the innermost first. It remembers what it has changed. */
    UnaryOperator<Ltl> rewriting(Rule rule) {
        return new UnaryOperator<>() {
            private final Map<Ltl, Ltl> done = new HashMap<>();

            @Override
            public Ltl apply(Ltl formula) {
                Ltl result = done.get(formula);
                if (result == null) {
                    List<Ltl> args = new ArrayList<>(formula.args);
                    args.replaceAll(this);
                    result = rule.apply(formula, args);
                    done.put(formula, result);
                }
                return result;
            }
        };
    }

    /** What becomes of a formula, given what has become of its operands. */
    interface Rule {
        Ltl apply(Ltl formula, List<Ltl> args);
    }

    /** The same operator over other operands. */
    Ltl with(Ltl formula, List<Ltl> args) {
        return switch (formula.kind) {
            case TRUE, FALSE, STEP, ATOM, NOT_ATOM -> formula;
            case AND, OR -> junction(formula.kind == Kind.AND, args);
            case NEXT -> next(formula.number, args.get(0));
            case UNTIL, WEAK_UNTIL -> until(formula.kind == Kind.WEAK_UNTIL, args.get(0), args.get(1), formula.number);
        };
    }

    private Ltl make(Kind kind, long number, List<Ltl> args) {
        return made.computeIfAbsent(new Key(kind, number, args), key -> new Ltl(made.size(), kind, number, args));
    }
}
