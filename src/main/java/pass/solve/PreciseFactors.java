package pass.solve;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** An {@link Elimination} done over again with longer numbers. */
final class PreciseFactors<T> {
    private final Elimination plan;
    private final Arithmetic<T> math;
    private final Meter meter;
    private final T zero;
    /** These two stand where the plan's doubles do. */
    private final List<T> rows;

    private final List<T> shares;
    private final List<T> exits;
    private final List<T> moving;
    /** The row in hand, by target; zero elsewhere. */
    private final List<T> scattered;

    PreciseFactors(Elimination plan, PreciseArena<T> precise, int[] choice, Meter meter) throws Failure {
        this.plan = plan;
        this.meter = meter;
        math = precise.math;
        zero = math.of(0);
        rows = zeros(plan.rows.nodes.length);
        shares = zeros(plan.shares.nodes.length);
        exits = zeros(choice.length);
        moving = zeros(choice.length);
        scattered = zeros(choice.length);
        Arena arena = precise.arena;
        for (int node : plan.order) {
            int row = choice[node];
            for (int entry = arena.firstEntry[row]; entry < arena.firstEntry[row + 1]; entry++) {
                accumulate(arena.target[entry], precise.weights.get(entry));
            }
            finish(node, precise.exits.get(row));
        }
    }

    private List<T> zeros(int size) {
        return new ArrayList<>(Collections.nCopies(size, zero));
    }

    private void accumulate(int target, T weight) {
        scattered.set(target, math.add(scattered.get(target), weight));
    }

    private void finish(int node, T ownExit) throws Failure {
        T exit = ownExit;
        for (int at = plan.shares.start[node]; at < plan.shares.end(node); at++) {
            int pivot = plan.shares.nodes[at];
            T share = math.divide(scattered.set(pivot, zero), moving.get(pivot));
            meter.tick((2L + plan.rows.size[pivot]) * math.cost(share));
            shares.set(at, share);
            exit = math.add(exit, math.multiply(share, exits.get(pivot)));
            for (int entry = plan.rows.start[pivot]; entry < plan.rows.end(pivot); entry++) {
                if (plan.rows.nodes[entry] != node) {
                    accumulate(plan.rows.nodes[entry], math.multiply(share, rows.get(entry)));
                }
            }
        }
        scattered.set(node, zero);
        T total = exit;
        for (int at = plan.rows.start[node]; at < plan.rows.end(node); at++) {
            rows.set(at, scattered.set(plan.rows.nodes[at], zero));
            total = math.add(total, rows.get(at));
        }
        if (!math.isLess(zero, total)) {
            throw new Failure(Failure.Cause.TOO_FEW_DIGITS);
        }
        exits.set(node, exit);
        moving.set(node, total);
    }

    /** What is earned in all from each node, given what each visit to a node earns. */
    List<T> solve(List<T> earnings) {
        List<T> values = new ArrayList<>(earnings);
        for (int node : plan.order) {
            values.set(node, plusDot(plan.shares, shares, node, values));
        }
        for (int done = plan.order.length - 1; done >= 0; done--) {
            int node = plan.order[done];
            values.set(node, math.divide(plusDot(plan.rows, rows, node, values), moving.get(node)));
        }
        return values;
    }

    private T plusDot(Lists lists, List<T> weights, int node, List<T> values) {
        T sum = values.get(node);
        for (int at = lists.start[node]; at < lists.end(node); at++) {
            sum = math.add(sum, math.multiply(weights.get(at), values.get(lists.nodes[at])));
        }
        meter.tick((1L + lists.size[node]) * math.cost(sum));
        return sum;
    }
}
