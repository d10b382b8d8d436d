package pass.counter;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import pass.counter.Place.Level;
import pass.counter.Place.Levels;
import pass.counter.Policy.Advantage;
import pass.model.Budget;
import pass.model.Direction;
import pass.model.Interval;

/**
 * The optimal values in a segment whose counter moves one way, given what its exits are worth. It goes back from the end
 * in stretches of doubling length. Over each it keeps one policy, having bounded what any other move could gain at any
 * level of the stretch; so it also encloses the values at all levels of a range.
 */
final class Sweep {
    private static final int MAX_PORTS = 64;
    private static final int MAX_RESIDUES = 16;
    private static final int MAX_STRETCHES = 5000;
    /** The error that a stretch may add, as a power of 2 below the value. */
    private static final int ERROR_BITS = 44;

    private final Segment segment;
    private final Collection<Levels> requests;
    private final List<Integer> phases;
    /** The counter moves by multiples of this; its sign is the counter's direction. */
    private final long stride;

    private final List<Level> ports;
    private final Fixed visitsPerLevel;

    /** The requests must lie in the interior. Throws {@link OutOfReach}, as the other methods do. */
    Sweep(Segment segment, Collection<Levels> requests) {
        this.segment = segment;
        this.requests = requests;
        phases = List.copyOf(
                segment.reachableFrom(requests.stream().map(Levels::phase).toList()));
        List<Segment.Branch> moving = segment.branches(phases)
                .filter(branch -> !branch.leaves() && branch.shift() != 0)
                .toList();
        stride = segment.flow() * segment.stride();
        Set<Level> ahead = new LinkedHashSet<>();
        for (Segment.Branch branch : moving) {
            for (long step = 1; step <= branch.shift() / stride; step++) {
                ahead.add(new Level(segment, branch.phase(), step * stride));
                require(ahead.size() <= MAX_PORTS);
            }
        }
        ports = List.copyOf(ahead);
        visitsPerLevel = finite(visitsPerLevel());
    }

    static Fixed finite(double value) {
        require(Double.isFinite(value));
        return Fixed.exactly(value);
    }

    /** The places whose worth {@link #run} needs. */
    List<Place> exits() {
        List<Place> exits = new ArrayList<>();
        firstLevels().forEach(first -> ports.forEach(port -> exits.add(port.shifted(first))));
        for (int phase : phases) {
            segment.moves(phase)
                    .forEach(move -> Row.of(segment, move).places().stream()
                            .filter(Place.AnyOf.class::isInstance)
                            .forEach(exits::add));
        }
        return exits;
    }

    /** For each request, an enclosure of the values at all its levels. */
    Map<Levels, Fixed> run(ToDoubleFunction<Place> worth, Direction direction, Budget budget) {
        Policy.Setting setting = new Policy.Setting(segment, phases, ports, stride, worth, direction, budget);
        Map<Levels, Fixed> found = new HashMap<>();
        Map<Map<Integer, Integer>, Policy> policies = new HashMap<>();
        for (long first : firstLevels()) {
            new Pass(setting, policies, found, first).run();
        }
        return found;
    }

    /** For each residue modulo the stride that is asked about, the interior's level that is nearest to the end. */
    private Set<Long> firstLevels() {
        long end = stride > 0 ? segment.interior().high() : segment.interior().low();
        Set<Long> firsts = new LinkedHashSet<>();
        for (Levels request : requests) {
            for (long i = 0; i < Math.min(request.levels().size(), Math.abs(stride)); i++) {
                firsts.add(end - Math.floorMod(end - request.levels().low() - i, stride));
                require(firsts.size() <= MAX_RESIDUES);
            }
        }
        return firsts;
    }

    /** No scheduler expects more steps at one level; infinite if one can stay there. */
    private double visitsPerLevel() {
        Map<Integer, Double> leaving = new HashMap<>();
        for (int steps = 1; steps <= phases.size(); steps++) {
            Map<Integer, Double> before = Map.copyOf(leaving);
            for (int phase : phases) {
                leaving.put(
                        phase,
                        segment.moves(phase).stream()
                                .mapToDouble(move -> move.branches().stream()
                                        .mapToDouble(branch ->
                                                branch.probability().lower().approximate()
                                                        * (branch.leaves() || branch.shift() != 0
                                                                ? 1
                                                                : before.getOrDefault(branch.phase(), 0.0)))
                                        .sum())
                                .min()
                                .orElseThrow());
            }
            double least = leaving.values().stream().min(Double::compare).orElseThrow();
            if (least > Double.MIN_NORMAL) {
                // The factor 2 more than covers the rounding.
                return 2 * steps / least;
            }
        }
        return Double.POSITIVE_INFINITY;
    }

    private static void require(boolean condition) {
        if (!condition) {
            throw new OutOfReach();
        }
    }

    /** Through the levels of one residue. A position counts strides back from the first. */
    private final class Pass {
        private final Policy.Setting setting;
        private final Map<Map<Integer, Integer>, Policy> policies;
        private final Map<Levels, Fixed> found;
        private final Map<Levels, Interval> positions = new HashMap<>();
        private final Map<Integer, Integer> moves = new HashMap<>();
        private Fixed[] vector;
        /** How far the optimal values may be from those of the policies taken so far. */
        private Fixed error = Fixed.ZERO;

        Pass(
                Policy.Setting setting,
                Map<Map<Integer, Integer>, Policy> policies,
                Map<Levels, Fixed> found,
                long first) {
            this.setting = setting;
            this.policies = policies;
            this.found = found;
            List<Fixed> start = new ArrayList<>();
            ports.forEach(port -> start.add(finite(setting.worth().applyAsDouble(port.shifted(first)))));
            start.addAll(List.of(Fixed.ONE, Fixed.of(first)));
            vector = start.toArray(Fixed[]::new);
            for (Levels request : requests) {
                long near =
                        stride > 0 ? request.levels().high() : request.levels().low();
                long far =
                        stride > 0 ? request.levels().low() : request.levels().high();
                Interval within =
                        new Interval(-Math.floorDiv(near - first, stride), Math.floorDiv(first - far, stride));
                if (!within.isEmpty()) {
                    positions.put(request, within);
                }
            }
        }

        void run() {
            long position = 0;
            int exponent = 0;
            for (int stretches = 0; !positions.isEmpty(); stretches++) {
                require(stretches < MAX_STRETCHES);
                setting.budget().check();
                long at = position;
                long room = positions.values().stream()
                        .mapToLong(range -> range.low() > at ? range.low() - at : range.high() + 1 - at)
                        .min()
                        .orElseThrow();
                List<Levels> active = positions.keySet().stream()
                        .filter(request ->
                                Objects.requireNonNull(positions.get(request)).low() <= at)
                        .toList();
                Policy policy = optimalPolicy();
                List<Fixed[]> differences = policy.map().differences(vector);
                exponent = Math.min(exponent + 4, Long.SIZE - 1 - Long.numberOfLeadingZeros(room));
                while (!cross(policy, differences, exponent, active)) {
                    exponent--;
                }
                position += 1L << exponent;
                long next = position;
                positions.values().removeIf(range -> range.high() < next);
            }
        }

        private Policy optimalPolicy() {
            while (true) {
                setting.budget().check();
                Policy policy = policies.computeIfAbsent(Map.copyOf(moves), chosen -> new Policy(setting, chosen));
                List<Advantage> better = policy.advantages().stream()
                        .filter(advantage ->
                                LevelMap.dot(advantage.form(), vector).lower().signum() > 0)
                        .toList();
                if (better.isEmpty()) {
                    return policy;
                }
                better.forEach(advantage -> moves.put(advantage.phase(), advantage.move()));
            }
        }

        /** Crosses 2^exponent levels, unless they are several and that would lose too much. */
        private boolean cross(Policy policy, List<Fixed[]> differences, int exponent, List<Levels> active) {
            long length = 1L << exponent;
            Fixed loss = Fixed.ZERO;
            for (Advantage advantage : policy.advantages()) {
                Fixed gain = LevelMap.range(advantage.form(), differences, length);
                loss = loss.hull(new Fixed(BigInteger.ZERO, gain.upper().max(BigInteger.ZERO)));
            }
            loss = loss.multiply(visitsPerLevel).multiply(Fixed.of(length));
            Fixed scale = Arrays.stream(vector, 0, ports.size()).reduce(Fixed.ZERO, Fixed::hull);
            if (length > 1 && !loss.isNegligibleBeside(scale, ERROR_BITS)) {
                return false;
            }
            Fixed[] next = policy.map().advance(vector, exponent);
            Map<Levels, Fixed> ranges = new HashMap<>();
            for (Levels request : active) {
                Fixed[] form = policy.value(request.phase());
                Fixed range = LevelMap.range(form, differences, length);
                if (length > 1 && !range.width().isNegligibleBeside(range, ERROR_BITS)) {
                    Fixed slopes = LevelMap.range(form, differences.subList(1, differences.size()), length);
                    if (slopes.lower().signum() < 0 && slopes.upper().signum() > 0) {
                        return false;
                    }
                    // It is monotone, so it lies between its first and its last value.
                    Fixed[] last = vector;
                    for (int bit = 0; bit < exponent; bit++) {
                        last = policy.map().advance(last, bit);
                    }
                    range = LevelMap.dot(form, vector).hull(LevelMap.dot(form, last));
                }
                ranges.put(request, range);
            }
            error = error.add(loss.symmetric());
            ranges.forEach((request, range) -> found.merge(request, range.add(error), Fixed::hull));
            vector = next;
            return true;
        }
    }
}
