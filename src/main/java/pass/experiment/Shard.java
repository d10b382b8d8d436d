package pass.experiment;

/** One of {@code count} shares of a grid, numbered from 1. Points are dealt in turn, so each gets small and large ones. */
public record Shard(int number, int count) {
    public static final Shard WHOLE = new Shard(1, 1);

    /** How many of a grid's points are in this shard. */
    public long size(long points) {
        return (points + count - number) / count;
    }

    /** The place in the grid of this shard's point with the given index. Both count from 0. */
    public long place(long index) {
        return index * count + number - 1;
    }
}
