package pass.refine;

import pass.abstraction.Predicate;

/** A new predicate, why it was found, and at which state of the round's game: a pivot, or the end of a path. */
public record Finding(Predicate predicate, Reason reason, int state) {
    public enum Reason {
        /** An atom of an interpolant of a path that no run follows. */
        SPURIOUS_PATH,
        /** A weakest precondition that tells two choices of the abstraction apart. */
        PIVOT,
        /** It narrows the range of a reward. */
        REWARD,
        /** It tells the faulty part of a state from the rest. */
        FAULT
    }
}
