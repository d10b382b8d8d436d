package pass.game;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.function.LongPredicate;
import pass.model.Budget;

/** The maximal sets of states in which the players together can keep a run for ever, visiting each. */
public final class EndComponents extends Components {
    /** States in ascending order, and those of their rows that stay among them, each by its first edge. */
    public record Component(int[] states, long[] rows) {}

    private static final int POLL_INTERVAL = 1 << 16;

    private final int[] states;
    private final Budget budget;
    // The rows that lead only to the given states, which are numbered by position.
    private final LongArrayList rows = new LongArrayList();
    private final IntArrayList owners = new IntArrayList();
    private final int[] firstRow;
    private final int[] liveRows;
    private final boolean[] isDropped;
    /** The rows with an edge into each node, those of a node from its entry of {@code firstSource}. */
    private final int[] sources;

    private final int[] firstSource;
    private final Deque<int[]> open = new ArrayDeque<>();
    private final List<Component> found = new ArrayList<>();
    /** The strongly connected parts of the last search, and for each node the number of its part. */
    private final List<int[]> parts = new ArrayList<>();

    private final int[] component;
    private int components;
    private int work;

    private EndComponents(SparseGame game, int[] states, LongPredicate allows, Budget budget) {
        super(states.length);
        this.states = states;
        this.budget = budget;
        firstRow = new int[states.length + 1];
        liveRows = new int[states.length];
        component = new int[states.length];
        IntArrayList targets = new IntArrayList();
        IntArrayList rowOfTarget = new IntArrayList();
        for (int node = 0; node < states.length; node++) {
            scanned(0);
            for (long row = game.firstEdge(states[node]); row < game.endEdge(states[node]); row = Rows.end(game, row)) {
                if (allows.test(row) && addTargets(game, row, targets)) {
                    while (rowOfTarget.size() < targets.size()) {
                        rowOfTarget.add(rows.size());
                    }
                    rows.add(row);
                    owners.add(node);
                    liveRows[node]++;
                }
            }
            firstRow[node + 1] = rows.size();
        }
        isDropped = new boolean[rows.size()];
        firstSource = new int[states.length + 1];
        targets.forEach((int target) -> firstSource[target]++);
        for (int node = 0; node < states.length; node++) {
            firstSource[node + 1] += firstSource[node];
        }
        sources = new int[targets.size()];
        for (int i = 0; i < sources.length; i++) {
            sources[--firstSource[targets.getInt(i)]] = rowOfTarget.getInt(i);
        }
    }

    /** Among some states, in ascending order, with the rows that {@code allows} admits by their first edge. */
    public static List<Component> maximal(SparseGame game, int[] states, LongPredicate allows, Budget budget) {
        EndComponents search = new EndComponents(game, states, allows, budget);
        int[] all = new int[states.length];
        Arrays.setAll(all, node -> node);
        for (search.open.push(all); !search.open.isEmpty(); ) {
            search.split(search.open.pop());
        }
        return search.found;
    }

    /** Adds nothing, and is false, if the row can lead elsewhere. */
    private boolean addTargets(SparseGame game, long row, IntArrayList targets) {
        int before = targets.size();
        for (long edge = row, end = Rows.end(game, row); edge < end; edge++) {
            int target = Edge.target(game.edge(edge));
            if (target != Edge.REWARD) {
                int node = states.length == game.states() ? target : Arrays.binarySearch(states, target);
                if (node < 0) {
                    targets.size(before);
                    return false;
                }
                targets.add(node);
            }
        }
        return true;
    }

    /** Searches the nodes that still have rows, once the rows into the others are gone. */
    private void split(int[] nodes) {
        IntArrayList stranded = new IntArrayList();
        for (int node : nodes) {
            if (liveRows[node] == 0) {
                stranded.add(node);
            }
        }
        while (!stranded.isEmpty()) {
            int node = stranded.popInt();
            for (int at = firstSource[node]; at < firstSource[node + 1]; at++) {
                if (drop(sources[at]) && liveRows[owners.getInt(sources[at])] == 0) {
                    stranded.add(owners.getInt(sources[at]));
                }
            }
        }
        for (int node : nodes) {
            marks[node] = liveRows[node] == 0 ? DONE : NEW;
        }
        parts.clear();
        for (int node : nodes) {
            search(node);
        }
        settle();
    }

    /** A part is an end component if none of its rows leads to another part. */
    private void settle() {
        BitSet shrunk = new BitSet();
        int first = components - parts.size();
        for (int[] part : parts) {
            for (int node : part) {
                for (int at = firstSource[node]; at < firstSource[node + 1]; at++) {
                    int source = component[owners.getInt(sources[at])];
                    if (source != component[node] && drop(sources[at])) {
                        shrunk.set(source - first);
                    }
                }
            }
        }
        for (int i = 0; i < parts.size(); i++) {
            if (!shrunk.get(i)) {
                found.add(describe(parts.get(i)));
            } else if (parts.get(i).length > 1 || liveRows[parts.get(i)[0]] > 0) {
                open.push(parts.get(i));
            }
        }
    }

    private boolean drop(int row) {
        if (isDropped[row]) {
            return false;
        }
        isDropped[row] = true;
        liveRows[owners.getInt(row)]--;
        return true;
    }

    private Component describe(int[] nodes) {
        Arrays.sort(nodes);
        LongArrayList kept = new LongArrayList();
        for (int node : nodes) {
            for (int row = firstRow[node]; row < firstRow[node + 1]; row++) {
                if (!isDropped[row]) {
                    kept.add(rows.getLong(row));
                }
            }
        }
        return new Component(Arrays.stream(nodes).map(node -> states[node]).toArray(), kept.toLongArray());
    }

    // The search runs against the edges, which gives the same components.

    @Override
    protected long firstEdge(int node) {
        return firstSource[node];
    }

    @Override
    protected long endEdge(int node) {
        return firstSource[node + 1];
    }

    @Override
    protected int target(long edge) {
        return isDropped[sources[(int) edge]] ? -1 : owners.getInt(sources[(int) edge]);
    }

    @Override
    protected void found(int node) {
        found(new int[] {node});
    }

    @Override
    protected void found(int[] nodes) {
        for (int node : nodes) {
            component[node] = components;
        }
        components++;
        parts.add(nodes);
    }

    @Override
    protected void scanned(long edges) {
        if (++work % POLL_INTERVAL == 0) {
            budget.check();
        }
    }
}
