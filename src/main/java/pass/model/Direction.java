package pass.model;

/** What a player wants of a value. */
public enum Direction {
    MIN,
    MAX;

    public Direction opposite() {
        return this == MIN ? MAX : MIN;
    }
}
