package pass.timed;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.function.IntFunction;

/** The matrix exponential by Taylor's series with signed terms and squaring, in 120 digits. */
final class Oracle {
    static final MathContext DIGITS = new MathContext(120);

    private static final int TERMS = 30;

    private Oracle() {}

    static BigDecimal[][] zeros(int size) {
        BigDecimal[][] matrix = new BigDecimal[size][size];
        Arrays.stream(matrix).forEach(row -> Arrays.fill(row, BigDecimal.ZERO));
        return matrix;
    }

    static BigDecimal[][] exponential(BigDecimal[][] matrix) {
        int size = matrix.length;
        double norm = Arrays.stream(matrix)
                .flatMap(Arrays::stream)
                .mapToDouble(x -> x.abs().doubleValue())
                .sum();
        int halvings = Math.max(0, Math.getExponent(norm)) + 10;
        BigDecimal[][] sum = zeros(size);
        for (int k = TERMS; k >= 0; k--) {
            BigDecimal divisor = BigDecimal.valueOf(2).pow(halvings).multiply(BigDecimal.valueOf(k + 1));
            sum = product(matrix, sum);
            for (int row = 0; row < size; row++) {
                for (int column = 0; column < size; column++) {
                    sum[row][column] = sum[row][column].divide(divisor, DIGITS);
                }
                sum[row][row] = sum[row][row].add(BigDecimal.ONE);
            }
        }
        for (int done = 0; done < halvings; done++) {
            sum = product(sum, sum);
        }
        return sum;
    }

    private static IntFunction<BigDecimal> flushed(BigDecimal[] row) {
        return at -> row[at].scale() > 500 ? row[at].setScale(500, RoundingMode.DOWN) : row[at];
    }

    private static BigDecimal[][] product(BigDecimal[][] left, BigDecimal[][] right) {
        BigDecimal[][] product = zeros(left.length);
        for (int row = 0; row < left.length; row++) {
            for (int via = 0; via < left.length; via++) {
                for (int column = 0; left[row][via].signum() != 0 && column < left.length; column++) {
                    product[row][column] =
                            product[row][column].add(left[row][via].multiply(right[via][column]), DIGITS);
                }
            }
            // Exponents would overflow.
            Arrays.setAll(product[row], flushed(product[row]));
        }
        return product;
    }
}
