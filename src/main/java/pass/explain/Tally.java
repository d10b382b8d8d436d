package pass.explain;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import pass.explain.Explanation.Evidence;
import pass.explain.RunSearch.Path;
import pass.model.Rational;
import pass.model.Rewards;

/** The likeliest runs of a search, and their probability together. */
final class Tally {
    /** Far more than rounding takes from a sum, as a factor. */
    private static final BigDecimal ROUNDING = new BigDecimal("1.0000000000000000000001");
    /** A tie is settled in fractions where the runs have no more steps than this together. */
    private static final int MAX_EXACT_STEPS = 4_000;

    private final RunSearch search;
    private final List<Path> paths = new ArrayList<>();
    private BigDecimal mass = BigDecimal.ZERO;
    private Rational exactMass = Rational.ZERO;
    /** How many runs that sum has, and how many steps they have. */
    private int exactRuns;

    private int exactSteps;

    Tally(RunSearch search) {
        this.search = search;
    }

    /** Takes runs until there are so many, or no more are found. */
    void fill(int count) {
        boolean hasMore = true;
        while (hasMore && paths.size() < count) {
            hasMore = take();
        }
    }

    /** Takes up to {@code most} runs, until they are likelier than a threshold allows. */
    Evidence refute(Rational allowed, boolean mayEqual, int most) {
        boolean suffices = false;
        while (!suffices && paths.size() < most && take()) {
            int sign = compareMass(allowed);
            suffices = sign > 0 || (sign == 0 && !mayEqual);
        }
        return new Evidence(allowed, mayEqual, paths.size(), mass, suffices);
    }

    int size() {
        return paths.size();
    }

    List<Run> first(int count, @Nullable Rewards rewards) {
        return paths.stream()
                .limit(count)
                .map(path -> search.run(path, rewards))
                .toList();
    }

    private boolean take() {
        Path path = search.next();
        if (path != null) {
            paths.add(path);
            mass = mass.add(path.probability(), RunSearch.ROUNDED_DOWN);
        }
        return path != null;
    }

    /** Errs only towards "less". */
    private int compareMass(Rational allowed) {
        BigDecimal bound = allowed.toDecimal(RunSearch.ROUNDED_DOWN);
        if (mass.compareTo(bound.multiply(ROUNDING)) > 0) {
            return 1;
        } else if (mass.multiply(ROUNDING).compareTo(bound) < 0) {
            return -1;
        }
        for (; exactRuns < paths.size() && exactSteps <= MAX_EXACT_STEPS; exactRuns++) {
            List<Run.Transition> transitions = paths.get(exactRuns).transitions();
            exactSteps += transitions.size();
            if (exactSteps <= MAX_EXACT_STEPS) {
                exactMass = exactMass.add(transitions.stream()
                        .map(transition -> transition.probability().lower())
                        .reduce(Rational.ONE, Rational::multiply));
            }
        }
        return exactMass.compareTo(allowed);
    }
}
