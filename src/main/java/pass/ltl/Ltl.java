package pass.ltl;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/** A formula in negation normal form. A {@link Terms} makes each one once, so equal formulas are the same object. */
final class Ltl implements Comparable<Ltl> {
    static final long UNBOUNDED = -1;

    enum Kind {
        TRUE,
        FALSE,
        /** Holds of every letter, but only once that has been read. */
        STEP,
        ATOM,
        NOT_ATOM,
        AND,
        OR,
        NEXT,
        UNTIL,
        WEAK_UNTIL
    }

    final int id;
    final Kind kind;
    /** Which atom, how many steps ahead, or after how many more steps an until ends. */
    final long number;

    final List<Ltl> args;
    /** Whether a finite prefix shows it of every word that satisfies it. */
    final boolean isCoSafe;
    /** Whether a finite prefix shows it of every word that does not. */
    final boolean isSafe;
    /** Whether it is a G F, an F G, or logic on these, and so does not depend on any prefix. */
    final boolean isAboutLimit;

    Ltl(int id, Kind kind, long number, List<Ltl> args) {
        this.id = id;
        this.kind = kind;
        this.number = number;
        this.args = args;
        boolean coSafe = !isEndless(Kind.WEAK_UNTIL);
        boolean safe = !isEndless(Kind.UNTIL);
        boolean aboutLimit = kind == Kind.AND || kind == Kind.OR;
        for (Ltl arg : args) {
            aboutLimit &= arg.isAboutLimit;
            coSafe &= arg.isCoSafe;
            safe &= arg.isSafe;
        }
        isCoSafe = coSafe;
        isSafe = safe;
        isAboutLimit = aboutLimit || isEventuallyAlways() || (isAlways() && left().isEventually());
    }

    /** The roots, and the operands of each part that {@code opens}. */
    static NavigableSet<Ltl> parts(Set<Ltl> roots, Predicate<Ltl> opens) {
        NavigableSet<Ltl> parts = new TreeSet<>(roots);
        Deque<Ltl> open = new ArrayDeque<>(roots);
        while (!open.isEmpty()) {
            Ltl part = open.pop();
            if (opens.test(part)) {
                part.args.stream().filter(parts::add).forEach(open::push);
            }
        }
        return parts;
    }

    boolean isTrue() {
        return kind == Kind.TRUE;
    }

    boolean isFalse() {
        return kind == Kind.FALSE;
    }

    boolean isLiteral() {
        return kind == Kind.ATOM || kind == Kind.NOT_ATOM;
    }

    Ltl left() {
        return args.get(0);
    }

    Ltl right() {
        return args.get(args.size() - 1);
    }

    boolean isEndless(Kind until) {
        return kind == until && number == UNBOUNDED;
    }

    boolean isEventuallyAlways() {
        return isEventually() && right().isAlways();
    }

    private boolean isEventually() {
        return isEndless(Kind.UNTIL) && left().isTrue();
    }

    private boolean isAlways() {
        return isEndless(Kind.WEAK_UNTIL) && right().isFalse();
    }

    /** Whether the two are the same but for a bound, and this one's is at least as hard to meet. */
    boolean implies(Ltl other) {
        if (id == other.id) {
            return true;
        } else if (kind != other.kind || number == UNBOUNDED || other.number == UNBOUNDED) {
            return false;
        }
        boolean isHarder =
                kind == Kind.UNTIL ? number < other.number : kind == Kind.WEAK_UNTIL && number > other.number;
        return isHarder && args.equals(other.args);
    }

    @Override
    public int compareTo(Ltl other) {
        return Integer.compare(id, other.id);
    }

    @Override
    public boolean equals(Object other) {
        return this == other;
    }

    @Override
    public int hashCode() {
        return id * 0x9E3779B9 ^ id >>> 3;
    }
}
