package pass.longrun;

import pass.game.Blocks;
import pass.model.Bounds;
import pass.model.Direction;

/**
 * The proof of a gain. For any h, the rewards r + Q h have the same long-run average as r, under every strategy. So
 * the gain of an end component lies between the least and the greatest, over its nodes, of their best row's reward.
 *
 * <p>Each row's reward is {@code offset + middle}, give or take {@code radius}. As the middles shrink, so do the
 * rounding errors of the next transformation.
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record Residuals(Region region, Rates rates, Direction direction, Bounds offset, double[] middle, double[] radius) {
    private static final double ULP = 0x1p-52;

    /** Adds Q h to the rewards, and moves {@code level} from the middles to the offset. */
    Residuals transformed(double[] h, double level, Blocks blocks) {
        Residuals next = new Residuals(
                region,
                rates,
                direction,
                offset.plus(Bounds.exactly(level)),
                new double[region.rows],
                new double[region.rows]);
        blocks.forEach((block, first, end) -> {
            for (int node = first; node < end; node++) {
                for (int row = region.firstRow[node]; row < region.firstRow[node + 1]; row++) {
                    transform(node, row, h, level, next);
                }
            }
        });
        return next;
    }

    private void transform(int node, int row, double[] h, double level, Residuals next) {
        double sum = middle[row] - level;
        double size = Math.abs(sum);
        double error = radius[row] + Double.MIN_NORMAL;
        for (int entry = region.firstEntry[row]; entry < region.firstEntry[row + 1]; entry++) {
            double term = rates.values()[region.weight[entry]] * (h[region.target[entry]] - h[node]);
            sum += term;
            size += Math.abs(term);
            error += Math.abs(term) * rates.errors()[region.weight[entry]];
        }
        double rounding = (region.firstEntry[row + 1] - region.firstEntry[row] + 3) * ULP;
        double total = (error + size * rounding) * (1 + 2 * rounding);
        next.middle[row] = total < Double.POSITIVE_INFINITY ? sum : 0;
        next.radius[row] = total < Double.POSITIVE_INFINITY ? total : Double.POSITIVE_INFINITY;
    }

    /** The radii as rewards: their greatest gain bounds what they can add to this one. */
    Residuals noise() {
        return new Residuals(region, rates, Direction.MAX, Bounds.exactly(0), radius, new double[region.rows]);
    }

    /** With the radii moved into the offset, given a bound on the gain of the {@link #noise}. */
    Residuals withoutNoise(double noise) {
        return new Residuals(
                region, rates, direction, offset.plus(new Bounds(-noise, noise)), middle, new double[region.rows]);
    }

    Bounds gain() {
        Bounds rest = extremes(1);
        return offset.plus(new Bounds(Math.nextDown(rest.lower()), Math.nextUp(rest.upper())));
    }

    /** How far the best middles of the nodes lie apart, which a better h would mend. */
    double spread() {
        return extremes(0).width();
    }

    /** 1 if rewards are maximised, else -1. */
    double sign() {
        return direction == Direction.MAX ? 1 : -1;
    }

    private Bounds extremes(double radii) {
        double sign = sign();
        double least = Double.POSITIVE_INFINITY;
        double most = Double.NEGATIVE_INFINITY;
        for (int node = 0; node < region.nodes; node++) {
            double lower = Double.NEGATIVE_INFINITY;
            for (int row = region.firstRow[node]; row < region.firstRow[node + 1]; row++) {
                lower = Math.max(lower, sign * middle[row] - radii * radius[row]);
                most = Math.max(most, sign * middle[row] + radii * radius[row]);
            }
            least = Math.min(least, lower);
        }
        if (!(least <= most)) {
            return new Bounds(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
        }
        return sign > 0 ? new Bounds(least, most) : new Bounds(-most, -least);
    }
}
