package pass.logic;

import java.util.List;
import org.jspecify.annotations.Nullable;
import pass.model.Bounds;
import pass.model.Formula.Relation;
import pass.model.Formula.Threshold;
import pass.model.Real;
import pass.model.Tolerance;

/** Whether an operator meets its threshold: by the graph, by ever closer bounds, and at last by its exact value. */
final class Comparison implements Term {
    private final Measured value;
    private final Relation relation;
    private final Real threshold;
    private final Bounds around;
    private final boolean isQualitative;
    private final List<Tolerance> stages;

    Comparison(Measured value, Threshold threshold, boolean isProbability) {
        this.value = value;
        this.relation = threshold.relation();
        this.threshold = threshold.value();
        around = Bounds.of(this.threshold);
        isQualitative = isProbability && (this.threshold.equals(Real.ZERO) || this.threshold.equals(Real.ONE));
        // Values far below the threshold need no digits of their own.
        double size = Math.min(Math.abs(around.lower()), Double.MAX_VALUE);
        stages = Tightening.STAGES.stream()
                .map(stage -> new Tolerance(stage.relative() * size, stage.relative()))
                .toList();
    }

    @Override
    public Bounds at(int state, Tolerance unused) {
        Bounds truth = isQualitative ? compare(value.classAt(state)) : UNKNOWN;
        for (int stage = 0; truth.width() > 0 && stage < stages.size(); stage++) {
            truth = compare(value.at(state, stages.get(stage)));
        }
        Real exact = truth.width() > 0 ? value.exactlyAt(state) : null;
        if (exact == null) {
            return truth;
        }
        boolean holds = relation.holds(exact.lower().compareTo(threshold.upper()));
        return holds != relation.holds(exact.upper().compareTo(threshold.lower())) ? UNKNOWN : holds ? TRUE : FALSE;
    }

    @Override
    public @Nullable Real exactlyAt(int state) {
        return Tightening.point(at(state, Tolerance.DEFAULT));
    }

    private Bounds compare(Bounds bounds) {
        return switch (relation) {
            case LT -> Intervals.less(bounds, around);
            case GT -> Intervals.less(around, bounds);
            case LE -> Intervals.not(Intervals.less(around, bounds));
            case GE -> Intervals.not(Intervals.less(bounds, around));
        };
    }
}
