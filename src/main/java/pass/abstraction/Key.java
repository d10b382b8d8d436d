package pass.abstraction;

import java.util.Arrays;

/** Longs as the key of a map. One mutable key serves all look-ups, which so allocate nothing; copies are stored. */
final class Key {
    private long[] parts = new long[4];
    private int length;
    private long hash;

    void clear() {
        length = 0;
        hash = 0;
    }

    void add(long part) {
        if (length == parts.length) {
            parts = Arrays.copyOf(parts, 2 * length);
        }
        parts[length++] = part;
        hash = Long.rotateLeft((hash + part) * 0x9E3779B97F4A7C15L, 29);
    }

    Key copy() {
        Key copy = new Key();
        copy.parts = Arrays.copyOf(parts, length);
        copy.length = length;
        copy.hash = hash;
        return copy;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Key that && Arrays.equals(parts, 0, length, that.parts, 0, that.length);
    }

    @Override
    public int hashCode() {
        return Long.hashCode(hash);
    }
}
