package pass.learn;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;

/** What runs do from some of their positions on. A node is built only when a test looks at it. */
final class PrefixTree {
    /** With fewer runs, no test below a node would find anything. */
    private static final int FEWEST_RUNS = 8;

    private record Pair(PrefixTree first, PrefixTree second, int depth) {}

    private final Sample sample;
    private final Exits exits = new Exits();
    private final Map<Integer, PrefixTree> children = new HashMap<>();
    /** Those that are not yet handed on to the children. The run goes on at each. */
    private IntList positions;

    PrefixTree(Sample sample, IntList positions) {
        this.sample = sample;
        this.positions = positions;
    }

    Exits exits() {
        for (int i = 0; i < positions.size(); i++) {
            int position = positions.getInt(i);
            int symbol = sample.leave(position, exits);
            if (sample.goesOn(position + 1)) {
                children.computeIfAbsent(symbol, unused -> new PrefixTree(sample, new IntArrayList()))
                        .positions
                        .add(position + 1);
            }
        }
        positions = IntList.of();
        return exits;
    }

    /** Whether the exits differ after some word. The risk is shared among the depths, and within each by the runs. */
    boolean differsFrom(PrefixTree other, double risk) {
        Queue<Pair> pending = new ArrayDeque<>();
        pending.add(new Pair(this, other, 1));
        while (!pending.isEmpty()) {
            Pair pair = pending.remove();
            Exits first = pair.first.exits();
            Exits second = pair.second.exits();
            double share = (double) first.total / exits.total / pair.depth / (pair.depth + 1);
            if (first.differsFrom(second, sample.isContinuous, risk * share)) {
                return true;
            }
            pair.first.children.forEach((symbol, child) -> {
                PrefixTree match = pair.second.children.get(symbol);
                if (match != null && Math.min(child.runs(), match.runs()) >= FEWEST_RUNS) {
                    pending.add(new Pair(child, match, pair.depth + 1));
                }
            });
        }
        return false;
    }

    private long runs() {
        return exits.total + positions.size();
    }
}
