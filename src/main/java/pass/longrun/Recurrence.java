package pass.longrun;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;
import pass.game.Components;
import pass.model.Budget;

/** The maximal end components of a region under some of its rows; in a chain, the bottom components. */
final class Recurrence extends Components {
    /** The nodes of each, ascending. */
    final List<int[]> components = new ArrayList<>();
    /** The rows that belong to one. */
    final BitSet kept;

    private final Region region;
    private final Budget budget;
    private final BitSet droppedEntries = new BitSet();
    private final BitSet inHand = new BitSet();
    /** Components that have lost rows, and may have fallen apart. */
    private final Deque<int[]> open = new ArrayDeque<>();

    private @Nullable Sources sources;
    private int work;

    /** Takes over {@code allowed}. */
    Recurrence(Region region, BitSet allowed, Budget budget) {
        super(region.nodes);
        this.region = region;
        this.budget = budget;
        kept = allowed;
        for (int row = kept.nextClearBit(0); row < region.rows; row = kept.nextClearBit(row + 1)) {
            drop(row);
        }
        for (int node = 0; node < region.nodes; node++) {
            search(node);
        }
        while (!open.isEmpty()) {
            int[] nodes = open.pop();
            for (int node : nodes) {
                marks[node] = hasRow(node) ? NEW : DONE;
            }
            for (int node : nodes) {
                search(node);
            }
        }
    }

    @Override
    protected long firstEdge(int node) {
        return region.firstEntry[region.firstRow[node]];
    }

    @Override
    protected long endEdge(int node) {
        return firstEdge(node + 1);
    }

    @Override
    protected int target(long edge) {
        return droppedEntries.get((int) edge) ? -1 : region.target[(int) edge];
    }

    @Override
    protected void found(int node) {
        for (int row = region.firstRow[node]; row < region.firstRow[node + 1]; row++) {
            if (region.firstEntry[row] < region.firstEntry[row + 1]) {
                drop(row);
            }
        }
        if (hasRow(node)) {
            components.add(new int[] {node});
        }
    }

    @Override
    protected void found(int[] nodes) {
        if (nodes.length == region.nodes) {
            Arrays.setAll(nodes, node -> node);
            components.add(nodes);
            return;
        }
        // Setting a bit beyond the others keeps the set from searching for its new end at each removal.
        inHand.set(region.nodes);
        for (int node : nodes) {
            inHand.set(node);
        }
        if (dropLeavingRows(nodes)) {
            open.push(nodes);
        } else {
            Arrays.sort(nodes);
            components.add(nodes);
        }
        for (int node : nodes) {
            inHand.clear(node);
        }
    }

    @Override
    protected void scanned(long edges) {
        Region.poll(work++, budget);
    }

    /** Also those that lead to a node that is left without rows. Tells whether there were any. */
    private boolean dropLeavingRows(int[] nodes) {
        boolean dropped = false;
        IntArrayList stranded = new IntArrayList();
        for (int node : nodes) {
            for (int row = region.firstRow[node]; row < region.firstRow[node + 1]; row++) {
                if (kept.get(row) && leaves(row)) {
                    drop(row);
                    dropped = true;
                }
            }
            if (!hasRow(node)) {
                stranded.add(node);
            }
        }
        if (dropped && region.isChain()) {
            Arrays.stream(nodes).forEach(this::drop);
            return true;
        }
        while (!stranded.isEmpty()) {
            sources = sources != null ? sources : new Sources(region);
            Sources back = sources;
            int node = stranded.popInt();
            for (int at = back.first[node]; at < back.first[node + 1]; at++) {
                int row = back.rows[at];
                if (kept.get(row) && inHand.get(back.owner(row))) {
                    drop(row);
                    if (!hasRow(back.owner(row))) {
                        stranded.add(back.owner(row));
                    }
                }
            }
        }
        return dropped;
    }

    private boolean leaves(int row) {
        for (int entry = region.firstEntry[row]; entry < region.firstEntry[row + 1]; entry++) {
            if (!inHand.get(region.target[entry])) {
                return true;
            }
        }
        return false;
    }

    private boolean hasRow(int node) {
        for (int row = region.firstRow[node]; row < region.firstRow[node + 1]; row++) {
            if (kept.get(row)) {
                return true;
            }
        }
        return false;
    }

    private void drop(int row) {
        kept.clear(row);
        droppedEntries.set(region.firstEntry[row], region.firstEntry[row + 1]);
    }
}
