package pass.longrun;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import pass.model.Direction;
import pass.model.Rational;

/** Long-run averages as limits of discounted ones, by Gaussian elimination in rationals under every strategy. */
final class Oracle {
    /** The values lie within {@link #ERROR} of the limit for the rates that the tests use. */
    private static final Rational DISCOUNT = Rational.of(BigInteger.ONE, BigInteger.TWO.pow(500));

    static final Rational ERROR = Rational.of(BigInteger.ONE, BigInteger.TWO.pow(280));

    /** A reward, and a rate or a probability for each target. */
    record Row(Rational reward, Rational[] weights) {}

    private Oracle() {}

    static Rational[] optimal(List<List<Row>> rows, Direction direction) {
        int[] choice = new int[rows.size()];
        Rational[] best = values(rows, choice);
        while (advance(choice, rows)) {
            Rational[] values = values(rows, choice);
            Arrays.setAll(best, s -> direction == Direction.MAX ? best[s].max(values[s]) : best[s].min(values[s]));
        }
        return best;
    }

    private static boolean advance(int[] choice, List<List<Row>> rows) {
        for (int state = 0; state < choice.length; state++) {
            choice[state] = (choice[state] + 1) % rows.get(state).size();
            if (choice[state] > 0) {
                return true;
            }
        }
        return false;
    }

    /** Solves (d - Q) v = d r. */
    private static Rational[] values(List<List<Row>> rows, int[] choice) {
        int size = choice.length;
        Rational[][] system = new Rational[size][size + 1];
        for (int state = 0; state < size; state++) {
            Row row = rows.get(state).get(choice[state]);
            Arrays.setAll(
                    system[state],
                    at -> at < size ? row.weights()[at].negate() : row.reward().multiply(DISCOUNT));
            system[state][state] =
                    Arrays.stream(row.weights()).reduce(system[state][state].add(DISCOUNT), Rational::add);
        }
        for (int pivot = 0; pivot < size; pivot++) {
            for (int state = 0; state < size; state++) {
                Rational factor = system[state][pivot].divide(system[pivot][pivot]);
                for (int at = pivot; state != pivot && factor.signum() != 0 && at <= size; at++) {
                    system[state][at] = system[state][at].subtract(factor.multiply(system[pivot][at]));
                }
            }
        }
        Rational[] values = new Rational[size];
        Arrays.setAll(values, state -> system[state][size].divide(system[state][state]));
        return values;
    }
}
