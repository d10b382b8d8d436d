package pass.game;

import java.util.Arrays;

/**
 * Finds the strongly connected components of a graph, each after all that it can reach. This is Pearce's form of
 * Tarjan's search, without recursion: one int for each node, and stacks that grow as needed.
 */
public abstract class Components {
    /** The mark of a node whose component has been handled. */
    public static final int DONE = Integer.MAX_VALUE;
    /** The mark of a node that the search has not met. */
    public static final int NEW = 0;

    /** Between {@link #NEW} and {@link #DONE}, the earliest open node that a node is known to reach. */
    protected final int[] marks;

    private int[] pathNodes = new int[16];
    private int[] pathMarks = new int[16];
    private long[] pathEdges = new long[16];
    private int depth;
    private int[] waiting = new int[16];
    private int waitingCount;
    private int lastMark;

    protected Components(int nodes) {
        marks = new int[nodes];
    }

    protected abstract long firstEdge(int node);

    protected abstract long endEdge(int node);

    /** Negative for an edge that does not count. */
    protected abstract int target(long edge);

    /** Takes a component of one node. */
    protected abstract void found(int node);

    /**
     * Takes a larger component, in the order in which the search left its nodes. It may use their marks as it likes,
     * and may mark some of them {@link #NEW} and the others {@link #DONE} to {@link #search} those again.
     */
    protected abstract void found(int[] nodes);

    /** Hears of work done, and may throw to end the search for good. */
    protected abstract void scanned(long edges);

    /** Sorts nodes downwards. Memory is then read in order, and in a game most states follow their successors. */
    protected static void lastFoundFirst(int[] nodes) {
        Arrays.sort(nodes);
        for (int low = 0, high = nodes.length - 1; low < high; low++, high--) {
            int swapped = nodes[low];
            nodes[low] = nodes[high];
            nodes[high] = swapped;
        }
    }

    /** Handles each new component that the root reaches. */
    public final void search(int root) {
        if (marks[root] == NEW) {
            int base = depth;
            enter(root);
            while (depth > base) {
                advance();
            }
        }
    }

    private void enter(int node) {
        if (depth == pathNodes.length) {
            int capacity = depth + depth / 2;
            pathNodes = Arrays.copyOf(pathNodes, capacity);
            pathMarks = Arrays.copyOf(pathMarks, capacity);
            pathEdges = Arrays.copyOf(pathEdges, capacity);
        }
        marks[node] = ++lastMark;
        pathNodes[depth] = node;
        pathMarks[depth] = lastMark;
        pathEdges[depth++] = firstEdge(node);
    }

    /** Enters the next new successor of the deepest node, or leaves that node. */
    private void advance() {
        int node = pathNodes[depth - 1];
        int earliest = marks[node];
        long start = pathEdges[depth - 1];
        long end = endEdge(node);
        for (long edge = start; edge < end; edge++) {
            int target = target(edge);
            int mark = target < 0 ? DONE : marks[target];
            if (mark == NEW) {
                // The edge is read again on the way back, for what the target reaches.
                marks[node] = earliest;
                pathEdges[depth - 1] = edge;
                scanned(edge - start + 1);
                enter(target);
                return;
            }
            earliest = Math.min(earliest, mark);
        }
        scanned(end - start + 1);
        marks[node] = earliest;
        leave(node, earliest == pathMarks[--depth]);
    }

    private void leave(int node, boolean isRoot) {
        if (!isRoot) {
            if (waitingCount == waiting.length) {
                waiting = Arrays.copyOf(waiting, waitingCount + waitingCount / 2);
            }
            waiting[waitingCount++] = node;
            return;
        }
        int end = waitingCount;
        while (waitingCount > 0 && marks[waiting[waitingCount - 1]] >= marks[node]) {
            waitingCount--;
        }
        lastMark = marks[node] - 1;
        if (waitingCount == end) {
            found(node);
            marks[node] = DONE;
        } else {
            int[] nodes = Arrays.copyOfRange(waiting, waitingCount, end + 1);
            nodes[nodes.length - 1] = node;
            found(nodes);
            for (int member : nodes) {
                marks[member] = DONE;
            }
        }
    }
}
