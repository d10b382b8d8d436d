package pass.simulate;

/** The count, sum and spread of some numbers, in constant memory. */
final class Moments {
    private long count;
    private double sum;
    /** Of the distances from the mean. */
    private double squares;

    void add(double value) {
        add(1, value, 0);
    }

    void add(Moments other) {
        add(other.count, other.sum, other.squares);
    }

    /** The update of Chan, Golub and LeVeque, which subtracts no large squares. */
    private void add(long more, double theirSum, double theirSquares) {
        if (count > 0 && more > 0) {
            double distance = theirSum * count - sum * more;
            squares += distance * distance / ((double) count * more * (count + more));
        }
        count += more;
        sum += theirSum;
        squares += theirSquares;
    }

    long count() {
        return count;
    }

    double sum() {
        return sum;
    }

    double mean() {
        return sum / count;
    }

    /** The unbiased estimate. */
    double variance() {
        return squares / (count - 1);
    }
}
