package pass.solve;

import java.util.Arrays;

/**
 * The chain of the rows that a {@link Sweeper} has picked. Only its core is solved: the
 * nodes that a cycle leads to, which are often few. The others follow from them in one pass.
 */
final class PickedChain {
    private final Sweeper whole;
    private final Arena arena;
    private final Meter meter;
    private int[] core = new int[0];
    /** The nodes outside the core, each before its successors. */
    private int[] approaches = new int[0];

    private final Sweeper sweeper;
    private final ChainSolver solver;

    /** If the picks keep runs going for ever, the leaver's are changed. */
    PickedChain(Sweeper whole, Objective objective, ChainSolver.Experience experience, Meter meter) {
        this.whole = whole;
        this.meter = meter;
        arena = whole.arena;
        if (arena.isChain()) {
            sweeper = new Sweeper(arena, objective, whole.slack, whole.values, meter);
        } else {
            Arena chain = extractCore();
            if (arena.hasChoice(objective.leaverMaximises()) && !alwaysExits(chain)) {
                leadOut(objective.leaverMaximises());
                chain = extractCore();
            }
            sweeper = new Sweeper(chain, objective, whole.slack, new double[core.length], meter);
        }
        solver = new ChainSolver(sweeper, experience, meter);
    }

    private int row(int node) {
        return arena.firstRow[node] + whole.picks[node];
    }

    private Arena extractCore() {
        int[] sources = new int[arena.nodes];
        int entries = 0;
        for (int node = 0; node < arena.nodes; node++) {
            entries += countSources(node, sources);
        }
        int[] peeled = new int[arena.nodes];
        int count = 0;
        for (int node = 0; node < arena.nodes; node++) {
            peeled[count] = node;
            count += sources[node] == 0 ? 1 : 0;
        }
        for (int head = 0; head < count; head++) {
            int row = row(peeled[head]);
            entries -= arena.firstEntry[row + 1] - arena.firstEntry[row];
            for (int entry = arena.firstEntry[row]; entry < arena.firstEntry[row + 1]; entry++) {
                if (--sources[arena.target[entry]] == 0) {
                    peeled[count++] = arena.target[entry];
                }
            }
        }
        approaches = Arrays.copyOf(peeled, count);
        core = new int[arena.nodes - count];
        int[] position = peeled;
        for (int node = 0, size = 0; size < core.length; node++) {
            core[size] = node;
            position[node] = size;
            size += sources[node] > 0 ? 1 : 0;
        }
        Arena chain = new Arena(core.length, core.length, entries);
        chain.underflow = arena.underflow;
        chain.width = arena.width;
        for (int node : core) {
            chain.copyRow(arena, row(node), position, meter);
            chain.endNode(true);
        }
        return chain;
    }

    private int countSources(int node, int[] sources) {
        int first = arena.firstEntry[row(node)];
        int end = arena.firstEntry[row(node) + 1];
        meter.tick(4L * (end - first));
        for (int entry = first; entry < end; entry++) {
            sources[arena.target[entry]]++;
        }
        return end - first;
    }

    private boolean alwaysExits(Arena chain) {
        Attractors graph = new Attractors(chain, meter);
        for (int row : graph.possibly(true, graph.exitRows(), new boolean[chain.rows])) {
            if (row == Attractors.NONE) {
                return false;
            }
        }
        return true;
    }

    private void leadOut(boolean leaverMaximises) {
        int[] rows = new int[arena.nodes];
        for (int node = 0; node < arena.nodes; node++) {
            rows[node] = row(node);
        }
        new Attractors(arena, meter).leadOut(leaverMaximises, rows);
        for (int node = 0; node < arena.nodes; node++) {
            whole.picks[node] = rows[node] - arena.firstRow[node];
        }
    }

    boolean isExact() {
        return solver.isExact();
    }

    /**
     * Improves the whole arena's values until no move exceeds the goal. The limit and the result count the work, in
     * sweeps of the whole arena.
     */
    double solve(double goal, double limit) {
        for (int at = 0; at < core.length; at++) {
            sweeper.values[at] = whole.values[core[at]];
        }
        sweeper.settled = whole.settled / 2;
        double share = (1.0 + sweeper.size()) / (1.0 + whole.size());
        long sweeps = solver.solve(goal, (long) (limit / share));
        for (int at = 0; at < core.length; at++) {
            whole.values[core[at]] = sweeper.values[at];
        }
        for (int at = approaches.length - 1; at >= 0; at--) {
            meter.tick(8);
            whole.update(approaches[at]);
        }
        return sweeps * share;
    }
}
