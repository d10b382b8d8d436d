package pass.explore;

import it.unimi.dsi.fastutil.ints.Int2DoubleOpenHashMap;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import pass.game.StateKind;
import pass.model.Budget;
import pass.model.Type;
import pass.model.Variable;

/**
 * A box for the large variables of a CTMC, around where it is likely to be. States outside it are put on the frontier,
 * so any box is sound. The first one holds some sampled runs, which are the same every time.
 */
public final class Confinement {
    private static final long LARGE = 256;
    private static final int RUNS = 64;
    private static final int JUMPS_PER_RUN = 1 << 13;
    /** How many times the volume grows from one box to the next. */
    private static final double GROWTH = 2.2;

    private final StateLayout.Field[] fields;
    private final double[] lows;
    private final double[] highs;

    /** The program keeps its rates, and is wanted up to the given time. */
    public Confinement(CompiledProgram program, List<long[]> initial, double time, Budget budget) {
        fields = program.layout.variables().stream()
                .filter(Confinement::isLarge)
                .map(program.layout::field)
                .toArray(StateLayout.Field[]::new);
        lows = new double[fields.length];
        highs = new double[fields.length];
        Arrays.fill(lows, Double.POSITIVE_INFINITY);
        Arrays.fill(highs, Double.NEGATIVE_INFINITY);
        initial.forEach(this::include);
        Sampler sampler = new Sampler(program);
        for (int run = 0; run < RUNS; run++) {
            budget.check();
            sampler.run(initial.get(run % initial.size()), time);
        }
    }

    public static boolean isLarge(Variable variable) {
        return variable.type() == Type.INT && variable.size() > LARGE;
    }

    /** An expander that keeps to the box as it is now. */
    public Expander around(Expander expander) {
        double[] least = lows.clone();
        double[] most = highs.clone();
        return (state, out) -> {
            for (int i = 0; i < fields.length; i++) {
                long value = fields[i].get(state, 0);
                if (value < least[i] || value > most[i]) {
                    return StateKind.FRONTIER;
                }
            }
            return expander.expand(state, out);
        };
    }

    public void widen() {
        double share = (Math.pow(GROWTH, 1.0 / fields.length) - 1) / 2;
        for (int i = 0; i < fields.length; i++) {
            double margin = 1 + Math.ulp(lows[i]) + Math.ulp(highs[i]) + share * (highs[i] - lows[i]);
            lows[i] -= margin;
            highs[i] += margin;
        }
    }

    private void include(long[] state) {
        for (int i = 0; i < fields.length; i++) {
            lows[i] = Math.min(lows[i], (double) fields[i].get(state, 0));
            highs[i] = Math.max(highs[i], (double) fields[i].get(state, 0));
        }
    }

    private final class Sampler {
        private final CompiledProgram program;
        private final Expander expander;
        private final Successors edges;
        private final Random random = new Random(0);
        private final Int2DoubleOpenHashMap rates = new Int2DoubleOpenHashMap();

        Sampler(CompiledProgram program) {
            this.program = program;
            expander = program.newExpander();
            edges = new Successors(program.layout.words());
        }

        /** Each stay takes its mean time. */
        void run(long[] start, double time) {
            long[] state = start;
            double left = time;
            for (int jumps = 0; jumps < JUMPS_PER_RUN && left > 0; jumps++) {
                edges.clear();
                if (expander.expand(state, edges) != StateKind.INNER || edges.isDeadlock()) {
                    return;
                }
                double total = 0;
                int chosen = edges.size() - 1;
                for (int edge = 0; edge < edges.size(); edge++) {
                    double rate = edges.isReward(edge) ? 0 : rate(edges.weight(edge));
                    total += rate;
                    chosen = random.nextDouble() * total < rate ? edge : chosen;
                }
                left -= 1 / total;
                state = edges.target(chosen);
                include(state);
            }
        }

        private double rate(int weight) {
            return rates.computeIfAbsent(
                    weight,
                    (int id) -> Objects.requireNonNull(program.weights.value(id))
                            .lower()
                            .approximate());
        }
    }
}
