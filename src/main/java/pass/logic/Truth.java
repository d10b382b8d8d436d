package pass.logic;

import java.util.BitSet;

/**
 * Where a state formula holds, in three values. Neither set may be changed.
 *
 * @param possible includes {@code sure}
 */
record Truth(int states, BitSet sure, BitSet possible) {
    static Truth of(int states, BitSet holds) {
        return new Truth(states, holds, holds);
    }

    static Truth constant(int states, boolean value) {
        BitSet holds = new BitSet();
        holds.set(0, states, value);
        return of(states, holds);
    }

    boolean isDecided() {
        return sure.equals(possible);
    }

    /** The most states in which it can hold, or the fewest. */
    BitSet where(boolean atMost) {
        return atMost ? possible : sure;
    }

    Truth not() {
        return new Truth(states, complement(possible, states), complement(sure, states));
    }

    Truth and(Truth other) {
        return new Truth(states, both(sure, other.sure), both(possible, other.possible));
    }

    static BitSet complement(BitSet set, int states) {
        BitSet rest = (BitSet) set.clone();
        rest.flip(0, states);
        return rest;
    }

    static BitSet both(BitSet left, BitSet right) {
        BitSet both = (BitSet) left.clone();
        both.and(right);
        return both;
    }
}
