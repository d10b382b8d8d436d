package pass.ltl;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;
import pass.ltl.Sentence.Core;

/**
 * LTL without automata. A point is a node together with the truth of the formula's temporal parts there, one bit each.
 */
final class Oracle {
    private final Sample sample;
    private final Core formula;
    private final List<Core> parts;

    Oracle(Sample sample, Core formula) {
        this.sample = sample;
        this.formula = formula;
        parts = formula.temporalParts();
    }

    /** In a chain, as Courcoubetis and Yannakakis do: condition the chain on one temporal part after the other. */
    BigFraction probability() {
        Map<Integer, Map<Integer, BigFraction>> chain = new HashMap<>();
        for (int node = 0; node < sample.nodes(); node++) {
            chain.put(node, sample.moves(node).get(0).successors());
        }
        Map<Integer, BigFraction> start = Map.of(0, BigFraction.ONE);
        for (int index = 0; index < parts.size(); index++) {
            Core part = parts.get(index);
            int bit = sample.nodes() << index;
            Map<Integer, BigFraction> chance = chance(chain, part);
            Map<Integer, Map<Integer, BigFraction>> finer = new HashMap<>();
            start = split(start, chance, bit);
            for (List<Integer> open = new ArrayList<>(start.keySet()); !open.isEmpty(); ) {
                int point = open.remove(open.size() - 1);
                if (!finer.containsKey(point)) {
                    Map<Integer, BigFraction> row = split(chain.get(point % bit), chance, bit);
                    row.keySet().removeIf(next -> !agrees(part, point, next));
                    BigFraction mass = sum(row, next -> true);
                    row.replaceAll((next, weight) -> weight.divide(mass));
                    finer.put(point, row);
                    open.addAll(row.keySet());
                }
            }
            chain = finer;
        }
        return sum(start, point -> holds(formula, point));
    }

    /** Whether some path satisfies the formula: some path of points must reach a cycle that fulfils every until. */
    boolean isSatisfiable() {
        int points = sample.nodes() << parts.size();
        BitSet[] reach = new BitSet[points];
        for (int point = 0; point < points; point++) {
            int from = point;
            reach[point] = new BitSet();
            sample.moves(point % sample.nodes()).stream()
                    .flatMap(move -> move.successors().keySet().stream())
                    .flatMapToInt(node -> IntStream.iterate(node, next -> next < points, next -> next + sample.nodes()))
                    .filter(next -> parts.stream().allMatch(part -> agrees(part, from, next)))
                    .forEach(reach[point]::set);
        }
        close(reach);
        IntPredicate isFair = point -> reach[point].get(point)
                && parts.stream()
                        .allMatch(part -> part.op() == 'X'
                                || reach[point].stream()
                                        .anyMatch(other -> reach[other].get(point)
                                                && (!holds(part, other) || holds(part.arg(1), other))));
        return IntStream.iterate(0, point -> point < points, point -> point + sample.nodes())
                .filter(point -> holds(formula, point))
                .flatMap(point -> reach[point].stream())
                .distinct()
                .anyMatch(isFair);
    }

    /** The greatest probability that the nodes which a run visits for ever, as a bit mask, are a good set. */
    static BigFraction bestLimit(Sample sample, IntPredicate isGood) {
        int good = IntStream.range(1, 1 << sample.nodes())
                .filter(set -> isGood.test(set) && isEndComponent(sample, set))
                .reduce(0, (all, set) -> all | set);
        BigFraction best = BigFraction.ZERO;
        for (int picks = 0; picks < 1 << sample.nodes(); picks++) {
            int picked = picks;
            IntFunction<Integer> pick = node -> picked >> node & 1;
            if (IntStream.range(0, sample.nodes())
                    .allMatch(node -> pick.apply(node) < sample.moves(node).size())) {
                Map<Integer, Map<Integer, BigFraction>> chain = new HashMap<>();
                for (int node = 0; node < sample.nodes(); node++) {
                    chain.put(node, sample.moves(node).get(pick.apply(node)).successors());
                }
                BigFraction value = until(chain, node -> true, node -> (good >> node & 1) == 1)
                        .get(0);
                best = value.subtract(best).signum() > 0 ? value : best;
            }
        }
        return best;
    }

    private static boolean isEndComponent(Sample sample, int set) {
        BitSet members = BitSet.valueOf(new long[] {set});
        BitSet[] reach = new BitSet[sample.nodes()];
        Arrays.setAll(reach, node -> new BitSet());
        members.stream()
                .forEach(node -> sample.moves(node).stream()
                        .map(move -> move.successors().keySet())
                        .filter(targets -> targets.stream().allMatch(members::get))
                        .forEach(targets -> targets.forEach(reach[node]::set)));
        close(reach);
        return members.stream().allMatch(node -> reach[node].equals(members));
    }

    private static void close(BitSet[] reach) {
        for (int via = 0; via < reach.length; via++) {
            for (BitSet row : reach) {
                if (row.get(via)) {
                    row.or(reach[via]);
                }
            }
        }
    }

    private boolean holds(Core core, int point) {
        return core.holds(leaf -> leaf.args().isEmpty()
                ? sample.holds(leaf.op(), point % sample.nodes())
                : ((point / sample.nodes()) >> parts.indexOf(leaf) & 1) == 1);
    }

    private boolean agrees(Core part, int point, int next) {
        return holds(part, point)
                == (part.op() == 'X'
                        ? holds(part.arg(0), next)
                        : holds(part.arg(1), point) || (holds(part.arg(0), point) && holds(part, next)));
    }

    private Map<Integer, BigFraction> chance(Map<Integer, Map<Integer, BigFraction>> chain, Core part) {
        if (part.op() == 'U') {
            return until(chain, point -> holds(part.arg(0), point), point -> holds(part.arg(1), point));
        }
        Map<Integer, BigFraction> chance = new HashMap<>();
        chain.forEach((point, row) -> chance.put(point, sum(row, next -> holds(part.arg(0), next))));
        return chance;
    }

    /** Eliminates one undecided point after the other. One that is left with only its self-loop never succeeds. */
    private static Map<Integer, BigFraction> until(
            Map<Integer, Map<Integer, BigFraction>> chain, Predicate<Integer> stay, Predicate<Integer> goal) {
        Map<Integer, Map<Integer, BigFraction>> rows = new HashMap<>();
        chain.forEach((point, row) -> rows.put(
                point,
                new HashMap<>(goal.test(point) ? Map.of(-1, BigFraction.ONE) : stay.test(point) ? row : Map.of())));
        rows.forEach((point, row) -> {
            BigFraction leaves = BigFraction.ONE.subtract(row.getOrDefault(point, BigFraction.ZERO));
            row.remove(point);
            row.replaceAll((next, weight) -> weight.divide(leaves));
            for (Map<Integer, BigFraction> other : rows.values()) {
                BigFraction through = other.remove(point);
                if (through != null) {
                    row.forEach((next, weight) -> other.merge(next, weight.multiply(through), BigFraction::add));
                }
            }
        });
        Map<Integer, BigFraction> chance = new HashMap<>();
        rows.forEach((point, row) -> chance.put(point, row.getOrDefault(-1, BigFraction.ZERO)));
        return chance;
    }

    private static Map<Integer, BigFraction> split(
            Map<Integer, BigFraction> row, Map<Integer, BigFraction> chance, int bit) {
        Map<Integer, BigFraction> split = new HashMap<>();
        row.forEach((point, weight) -> {
            split.put(point + bit, weight.multiply(chance.get(point)));
            split.put(point, weight.multiply(BigFraction.ONE.subtract(chance.get(point))));
        });
        split.values().removeIf(weight -> weight.signum() == 0);
        return split;
    }

    private static BigFraction sum(Map<Integer, BigFraction> row, Predicate<Integer> counts) {
        return row.keySet().stream().filter(counts).map(row::get).reduce(BigFraction.ZERO, BigFraction::add);
    }
}
