package pass.counter;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A linear map from the values behind one level to those behind the next. The last two coordinates are 1 and the level.
 * On the others, each row's entries are not negative and sum to at most 1.
 */
final class LevelMap {
    /** The order of the differences that describe a stretch of levels. */
    private static final int ORDER = 16;

    /** The map applied 2^k times. */
    private final List<Fixed[][]> powers = new ArrayList<>();

    LevelMap(Fixed[][] matrix) {
        powers.add(matrix);
    }

    static Fixed dot(Fixed[] form, Fixed[] vector) {
        Fixed sum = Fixed.ZERO;
        for (int i = 0; i < form.length; i++) {
            sum = form[i].isZero() || vector[i].isZero() ? sum : sum.add(form[i].multiply(vector[i]));
        }
        return sum;
    }

    /** The vector after 2^exponent levels. */
    Fixed[] advance(Fixed[] vector, int exponent) {
        while (powers.size() <= exponent) {
            Fixed[][] last = powers.get(powers.size() - 1);
            Fixed[][] columns = transpose(last);
            powers.add(Arrays.stream(last).map(row -> apply(columns, row)).toArray(Fixed[][]::new));
        }
        return apply(powers.get(exponent), vector);
    }

    /** The vector and its forward differences, from which Newton's formula gives all later vectors. */
    List<Fixed[]> differences(Fixed[] vector) {
        List<Fixed[]> differences = new ArrayList<>();
        differences.add(vector);
        for (int order = 0; order < ORDER; order++) {
            Fixed[] last = differences.get(order);
            Fixed[] next = advance(last, 0);
            Arrays.setAll(next, i -> next[i].subtract(last[i]));
            differences.add(next);
        }
        return differences;
    }

    /**
     * Encloses a form on the first {@code length} vectors. The last difference is 0 in the last two coordinates, so it
     * never grows from level to level, and bounds the remainder.
     */
    static Fixed range(Fixed[] form, List<Fixed[]> differences, long length) {
        Fixed range = dot(form, differences.get(0));
        BigInteger binomial = BigInteger.ONE;
        for (int order = 1; order < Math.min(length, differences.size()); order++) {
            binomial = binomial.multiply(BigInteger.valueOf(length - order)).divide(BigInteger.valueOf(order));
            Fixed[] difference = differences.get(order);
            if (order == differences.size() - 1) {
                Fixed largest = Arrays.stream(difference).map(Fixed::symmetric).reduce(Fixed.ZERO, Fixed::hull);
                difference = new Fixed[difference.length];
                Arrays.fill(difference, largest);
                Arrays.fill(difference, difference.length - 2, difference.length, Fixed.ZERO);
            }
            range = range.add(dot(form, difference).multiply(Fixed.of(binomial)).hull(Fixed.ZERO));
        }
        return range;
    }

    private static Fixed[] apply(Fixed[][] matrix, Fixed[] vector) {
        return Arrays.stream(matrix).map(row -> dot(row, vector)).toArray(Fixed[]::new);
    }

    private static Fixed[][] transpose(Fixed[][] matrix) {
        Fixed[][] transposed = new Fixed[matrix.length][matrix.length];
        for (int i = 0; i < matrix.length; i++) {
            for (int j = 0; j < matrix.length; j++) {
                transposed[j][i] = matrix[i][j];
            }
        }
        return transposed;
    }
}
