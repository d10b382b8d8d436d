package pass.explore;

import pass.game.LongPages;

/**
 * Numbers packed states in order of arrival. One thread adds; others may meanwhile read a {@link #snapshot}.
 *
 * <p>A slot holds a state's number plus 1 in its low bits, and more bits of the hash above them, so that a probe
 * seldom reads another state. Once there would be nearly a slot for every possible state, the state is its own slot.
 */
final class StateTable {
    static final int ABSENT = -1;
    static final int MAX_STATES = 3 << 28;

    private static final int FIRST_SLOT_BITS = 6;
    /** Below this size the table grows fourfold, which saves rebuilds. */
    private static final int LARGE_SLOT_BITS = 24;

    private static final int MAX_SLOT_BITS = 30;
    private static final int REBUILD_BATCH = 512;

    private final int words;
    private final int stateBits;
    private final LongPages states;
    private int[] slots;
    private int slotBits;
    private int size;
    /** Keeps the reads that only warm the cache from being optimised away. */
    @SuppressWarnings("UnusedVariable")
    private int prefetched;

    /** For states of {@code words} longs that use only their lowest {@code stateBits} bits. */
    StateTable(int words, int stateBits) {
        this.words = words;
        this.stateBits = stateBits;
        this.states = new LongPages();
        this.slotBits = Math.min(stateBits, FIRST_SLOT_BITS);
        this.slots = new int[1 << slotBits];
    }

    private StateTable(StateTable table) {
        words = table.words;
        stateBits = table.stateBits;
        states = table.states.prefix(table.states.size());
        slots = table.slots;
        slotBits = table.slotBits;
        size = table.size;
    }

    /** The states so far. It shares the slots, each of which is written once, and ignores later numbers in them. */
    StateTable snapshot() {
        return new StateTable(this);
    }

    int size() {
        return size;
    }

    /** The words of all states, in order. */
    LongPages states() {
        return states;
    }

    void read(int index, long[] state) {
        for (int word = 0; word < words; word++) {
            state[word] = states.get((long) index * words + word);
        }
    }

    /** The memory needed to hold this many states, the moment of growing included. */
    long bytesFor(long count) {
        long slotBytes = (long) Integer.BYTES << slotBits;
        return count * words * Long.BYTES + slotBytes + (count < capacity() ? 0 : (long) Integer.BYTES << grownBits());
    }

    /** Whether look-ups are likely to miss the processor's cache. */
    boolean isLarge() {
        return slotBits > 17;
    }

    /** Loads the slots of some states. A tight loop overlaps the cache misses that look-ups would take in turn. */
    void prefetch(long[] batch, int count, int[] homes) {
        for (int i = 0; i < count; i++) {
            homes[i] = isDirect() ? (int) batch[i] : home(hash(batch, i * words));
        }
        int sum = 0;
        for (int i = 0; i < count; i++) {
            sum += slots[homes[i]];
        }
        prefetched = sum;
    }

    /** The number of the state that starts at {@code offset}, or {@link #ABSENT}. */
    int find(long[] state, int offset) {
        int found = probe(state, offset);
        return found < 0 ? ABSENT : found;
    }

    /** The number of the state that starts at {@code offset}; the next one if it is new. */
    int add(long[] state, int offset) {
        int found = probe(state, offset);
        if (found >= 0) {
            return found;
        }
        for (int word = 0; word < words; word++) {
            states.add(state[offset + word]);
        }
        slots[~found] = entry(hash(state, offset), size);
        if (++size > capacity()) {
            grow();
        }
        return size - 1;
    }

    /** The state's number, or else the complement of the free slot where it belongs. */
    private int probe(long[] state, int offset) {
        if (isDirect()) {
            int index = slots[(int) state[offset]] - 1;
            return index >= 0 && index < size ? index : ~(int) state[offset];
        }
        long hash = hash(state, offset);
        int mask = slots.length - 1;
        int tag = (int) hash & ~mask;
        for (int slot = home(hash); ; slot = (slot + 1) & mask) {
            int entry = slots[slot];
            if (entry == 0) {
                return ~slot;
            }
            int index = (entry & mask) - 1;
            if ((entry & ~mask) == tag && index < size && matches(index, state, offset)) {
                return index;
            }
        }
    }

    private boolean matches(int index, long[] state, int offset) {
        long first = (long) index * words;
        boolean same = states.get(first) == state[offset];
        for (int word = 1; same && word < words; word++) {
            same = states.get(first + word) == state[offset + word];
        }
        return same;
    }

    private long hash(long[] state, int offset) {
        long hash = mix(state[offset]);
        for (int word = 1; word < words; word++) {
            hash = mix(hash + state[offset + word]);
        }
        return hash;
    }

    private static long mix(long value) {
        long product = value * 0x9E3779B97F4A7C15L;
        return (product ^ product >>> 32) * 0xD6E8FEB86659FD93L;
    }

    private int home(long hash) {
        return (int) (hash >>> -slotBits);
    }

    private int entry(long hash, int index) {
        return isDirect() ? index + 1 : ((int) hash & -slots.length) | (index + 1);
    }

    private boolean isDirect() {
        return slotBits == stateBits;
    }

    private int capacity() {
        return isDirect() || slotBits == MAX_SLOT_BITS ? Integer.MAX_VALUE : slots.length / 8 * 5;
    }

    private int grownBits() {
        int bits = slotBits + (slotBits < LARGE_SLOT_BITS ? 2 : 1);
        return stateBits <= Math.min(bits + 2, MAX_SLOT_BITS) ? stateBits : bits;
    }

    private void grow() {
        int bits = grownBits();
        slots = new int[1 << bits];
        slotBits = bits;
        long[] batch = new long[REBUILD_BATCH * words];
        int[] homes = new int[REBUILD_BATCH];
        for (int first = 0; first < size; first += REBUILD_BATCH) {
            reinsert(first, Math.min(REBUILD_BATCH, size - first), batch, homes);
        }
    }

    private void reinsert(int first, int count, long[] batch, int[] homes) {
        for (int i = 0; i < count * words; i++) {
            batch[i] = states.get((long) first * words + i);
        }
        prefetch(batch, count, homes);
        for (int i = 0; i < count; i++) {
            int slot = homes[i];
            while (slots[slot] != 0) {
                slot = (slot + 1) & (slots.length - 1);
            }
            slots[slot] = entry(hash(batch, i * words), first + i);
        }
    }
}
