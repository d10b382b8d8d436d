package pass.refine;

import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.PriorityQueue;
import java.util.function.IntFunction;
import pass.game.Edge;
import pass.game.Rows;

/** Paths along some of a game's rows, by falling probability: up to a number of them for each state reached. */
final class LikeliestPaths implements Iterator<Path> {
    private static final int POLL_INTERVAL = 1 << 12;

    private final Round round;
    private final IntFunction<List<Long>> rows;
    private final int pathsPerState;
    private final byte[] visits;
    private final PriorityQueue<Path> open = new PriorityQueue<>();
    private int listed;

    LikeliestPaths(Round round, List<Integer> starts, IntFunction<List<Long>> rows, int pathsPerState) {
        this.round = round;
        this.rows = rows;
        this.pathsPerState = pathsPerState;
        visits = new byte[round.game().states()];
        starts.forEach(start -> open.add(Path.at(start)));
    }

    @Override
    public boolean hasNext() {
        while (!open.isEmpty() && visits[open.peek().state()] >= pathsPerState) {
            open.remove();
        }
        return !open.isEmpty();
    }

    @Override
    public Path next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        } else if (++listed % POLL_INTERVAL == 0) {
            round.budget().check();
        }
        Path path = open.remove();
        visits[path.state()]++;
        for (long row : rows.apply(path.state())) {
            for (long edge = row, end = Rows.end(round.game(), row); edge < end; edge++) {
                if (round.target(edge) != Edge.REWARD && visits[round.target(edge)] < pathsPerState) {
                    open.add(path.extended(round, edge));
                }
            }
        }
        return path;
    }
}
