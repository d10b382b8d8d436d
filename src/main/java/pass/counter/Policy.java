package pass.counter;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import pass.counter.Place.Gain;
import pass.counter.Place.Level;
import pass.model.Budget;
import pass.model.Direction;

/**
 * A move for each phase of a one-way segment, and the values that follow at one level, as linear forms in those of the
 * ports: the phases and levels ahead that a step can reach. Two more coordinates are 1 and the level.
 */
final class Policy {
    /** How much better for the scheduler another move is, if it is taken once. */
    record Advantage(int phase, int move, Fixed[] form) {}

    /**
     * @param ports relative to the level at hand, with {@code stride} between neighbours
     * @param worth the value of each place outside the segment
     */
    record Setting(
            Segment segment,
            List<Integer> phases,
            List<Level> ports,
            long stride,
            ToDoubleFunction<Place> worth,
            Direction direction,
            Budget budget) {}

    private final Setting setting;
    private final Map<Integer, Fixed[]> values = new HashMap<>();
    private final List<Advantage> advantages = new ArrayList<>();
    private final LevelMap map;

    /** {@code moves} leaves out the phases that take their first. */
    Policy(Setting setting, Map<Integer, Integer> moves) {
        this.setting = setting;
        Segment segment = setting.segment();
        Absorption level = new Absorption(
                place -> place.level() == 0,
                place -> Row.of(segment, segment.moves(place.phase()).get(moves.getOrDefault(place.phase(), 0))),
                setting.budget());
        setting.phases().forEach(phase -> values.put(phase, form(level.from(new Level(segment, phase, 0)))));
        for (int phase : setting.phases()) {
            for (int move = 0; move < segment.moves(phase).size(); move++) {
                if (move != moves.getOrDefault(phase, 0)) {
                    Fixed[] other = form(Row.of(segment, segment.moves(phase).get(move)));
                    Fixed[] own = value(phase);
                    Arrays.setAll(
                            other,
                            i -> setting.direction() == Direction.MAX
                                    ? other[i].subtract(own[i])
                                    : own[i].subtract(other[i]));
                    advantages.add(new Advantage(phase, move, other));
                }
            }
        }
        map = new LevelMap(matrix());
    }

    Fixed[] value(int phase) {
        return Objects.requireNonNull(values.get(phase));
    }

    List<Advantage> advantages() {
        return advantages;
    }

    /** To the level one stride further from the end. */
    LevelMap map() {
        return map;
    }

    private Fixed[][] matrix() {
        int ports = setting.ports().size();
        Fixed[][] matrix = new Fixed[ports + 2][];
        for (int i = 0; i < ports; i++) {
            matrix[i] = form(setting.ports().get(i).shifted(-setting.stride()));
        }
        matrix[ports] = form(Gain.REWARD);
        matrix[ports + 1] = form(Gain.SLOPE);
        matrix[ports + 1][ports] = Fixed.of(-setting.stride());
        return matrix;
    }

    private Fixed[] form(Row row) {
        Fixed[] sum = zeros();
        row.entries().forEach((place, share) -> {
            Fixed[] part = form(place);
            Arrays.setAll(sum, i -> part[i].isZero() ? sum[i] : sum[i].add(share.multiply(part[i])));
        });
        return sum;
    }

    private Fixed[] form(Place place) {
        int ports = setting.ports().size();
        Fixed[] form = zeros();
        if (place instanceof Level level && level.level() == 0) {
            return value(level.phase());
        } else if (place instanceof Level level) {
            form[setting.ports().indexOf(level)] = Fixed.ONE;
        } else if (place instanceof Gain) {
            form[place == Gain.REWARD ? ports : ports + 1] = Fixed.ONE;
        } else {
            form[ports] = Sweep.finite(setting.worth().applyAsDouble(place));
        }
        return form;
    }

    private Fixed[] zeros() {
        Fixed[] zeros = new Fixed[setting.ports().size() + 2];
        Arrays.fill(zeros, Fixed.ZERO);
        return zeros;
    }
}
