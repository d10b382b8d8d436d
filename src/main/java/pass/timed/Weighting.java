package pass.timed;

import static pass.timed.Uniformised.ULP;

import pass.model.Bounds;

/** The weights w(k) under which the sum of w(k) P^k v is a value at the end of the time, or an integral over it. */
enum Weighting {
    /** The chance of exactly k jumps. */
    FINAL {
        @Override
        double weight(Poisson jumps, long k) {
            return jumps.mass(k);
        }

        @Override
        double rest(Poisson jumps, long k) {
            return jumps.tail(k);
        }

        @Override
        Bounds geometricRest(double mean, long k, double ratio, Bounds exponent) {
            return new Bounds(
                    Math.exp(exponent.lower()) * (1 - Poisson.atMost(mean * ratio, k)), Math.exp(exponent.upper()));
        }
    },
    /** The chance of more than k jumps. The unit of time is the mean time between two. */
    INTEGRAL {
        @Override
        double weight(Poisson jumps, long k) {
            return jumps.tail(k + 1);
        }

        @Override
        double rest(Poisson jumps, long k) {
            return jumps.excess(k);
        }

        @Override
        Bounds geometricRest(double mean, long k, double ratio, Bounds exponent) {
            double one = Math.expm1(exponent.lower()) / (ratio - 1);
            double other = Math.expm1(exponent.upper()) / (ratio - 1);
            // The closed form counts runs with fewer than k jumps as negative.
            double early = Poisson.atMost(mean, k) + Math.exp(exponent.upper()) * Poisson.atMost(mean * ratio, k);
            return new Bounds(Math.min(one, other), Math.max(one, other) + k * early);
        }
    };

    abstract double weight(Poisson jumps, long k);

    /** The sum of w(j) over j >= k. */
    abstract double rest(Poisson jumps, long k);

    /** {@code exponent} encloses the logarithm of the mean of ratio^(N - k). */
    abstract Bounds geometricRest(double mean, long k, double ratio, Bounds exponent);

    /**
     * Encloses the sum of w(j) ratio^(j - k) over j >= k, for k below the mean and a ratio other than 1. The bounds are
     * trivial where the terms would shrink too fast to matter, or grow too much to be of use.
     */
    Bounds geometricRest(Poisson jumps, long k, double ratio) {
        // Within these limits, ratio - 1 is exact.
        if (ratio >= 0.5 && ratio <= 2) {
            double growth = jumps.mean * (ratio - 1);
            double past = k * Math.log1p(ratio - 1);
            double error = 4 * ULP * (Math.abs(growth) + Math.abs(past));
            Bounds exponent = new Bounds(growth - past - error, growth - past + error);
            if (exponent.upper() < 1) {
                Bounds rest = geometricRest(jumps.mean, k, ratio, exponent);
                return new Bounds(rest.lower() * (1 - 8 * ULP), rest.upper() * (1 + 8 * ULP));
            }
        }
        return new Bounds(0, Double.POSITIVE_INFINITY);
    }
}
