package pass.simulate;

import java.util.List;
import java.util.Objects;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;
import pass.model.Bounds;
import pass.model.Direction;
import pass.model.Op;

/** Joins estimates. The risks of the parts add up. */
public final class Estimates {
    private Estimates() {}

    /** What is known without a run: a number, or a truth value as 0 or 1. */
    static Estimate certain(Bounds value, boolean isTruth) {
        Decision decision = isTruth ? new Decision(Truth.of(value.lower() != 0), 0, null) : null;
        double guess = isTruth ? Double.NaN : value.lower();
        return new Estimate(guess, isTruth ? null : value, false, 1, true, decision, new Estimate.Work(0, 0, 0), null);
    }

    /** Of yes/no properties. Only the parts that have a verdict can make that of the whole wrong. */
    public static Estimate logic(Op op, List<Estimate> parts, boolean keepsBounds) {
        List<Decision> decisions = parts.stream()
                .map(part -> Objects.requireNonNull(part.decision()))
                .toList();
        Truth verdict =
                Truth.apply(op, parts.size(), part -> decisions.get(part).verdict());
        double pValue = decisions.stream()
                .filter(decision -> verdict == Truth.UNKNOWN || decision.verdict() != Truth.UNKNOWN)
                .mapToDouble(Decision::pValue)
                .sum();
        Decision decision = new Decision(
                verdict, Math.min(1, pValue), keepsBounds ? decisions.get(0).indifference() : null);
        Estimate whole =
                join(parts, Double.NaN, keepsBounds ? bounds(parts, Bounds::hull) : null, keepsBounds, decision);
        return verdict == Truth.UNKNOWN ? whole : whole.withShortfall(null);
    }

    static Estimate range(List<Estimate> parts) {
        return join(parts, Double.NaN, bounds(parts, Bounds::hull), true, null);
    }

    static Estimate extreme(Direction end, List<Estimate> parts) {
        double value = parts.stream()
                .mapToDouble(Estimate::value)
                .reduce(end == Direction.MIN ? Math::min : Math::max)
                .orElseThrow();
        return join(parts, value, bounds(parts, (first, second) -> first.extreme(end, second)), false, null);
    }

    private static @Nullable Bounds bounds(List<Estimate> parts, BinaryOperator<Bounds> joining) {
        return parts.stream()
                .map(Estimate::bounds)
                .filter(Objects::nonNull)
                .reduce(joining)
                .orElse(null);
    }

    private static Estimate join(
            List<Estimate> parts, double value, @Nullable Bounds bounds, boolean isRange, @Nullable Decision decision) {
        return new Estimate(
                value,
                bounds,
                isRange && bounds != null,
                1 - parts.stream().mapToDouble(part -> 1 - part.confidence()).sum(),
                parts.stream().allMatch(Estimate::isGuaranteed),
                decision,
                parts.stream().map(Estimate::work).reduce(Estimate.Work::plus).orElseThrow(),
                parts.stream()
                        .map(Estimate::shortfall)
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(null));
    }
}
