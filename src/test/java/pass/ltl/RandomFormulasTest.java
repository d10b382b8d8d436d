package pass.ltl;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import pass.check.Answer;
import pass.check.Engine;
import pass.ltl.Sample.Move;
import pass.ltl.Sentence.Core;

/** Random formulas on random models, against the {@link Oracle}. {@code -Dpass.ltl.rounds} asks for more of them. */
class RandomFormulasTest {
    private static final int ROUNDS = Integer.getInteger("pass.ltl.rounds", 120);
    private static final Comparator<BigFraction> ORDER =
            (first, second) -> first.subtract(second).signum();

    private final Random random = new Random(Long.getLong("pass.ltl.seed", 1));

    private static Checks explicit(Sample sample) {
        return new Checks(sample.text("[0..9]"), Engine.EXPLICIT);
    }

    private static Checks abstraction(Sample sample) {
        return new Checks(sample.text("int"), Engine.ABSTRACTION);
    }

    private static boolean isProper(BigFraction probability) {
        return probability.signum() > 0 && probability.subtract(1).signum() < 0;
    }

    @Test
    void chainsHaveTheExactProbability() {
        int proper = 0;
        for (int round = 0; round < 2 * ROUNDS; round++) {
            boolean isTimed = round % 5 == 0;
            // Without chance, a chain is an ultimately periodic word.
            Sample sample = Sample.random(random, isTimed ? "ctmc" : "dtmc", random.nextInt(3, 8), round % 4 > 0);
            Sentence formula = Sentence.random(random, 2, 8, !isTimed);
            BigFraction expected = new Oracle(sample, formula.core()).probability();
            for (int retry = 0; retry < 5 && round % 4 > 0 && !isProper(expected); retry++) {
                sample = Sample.random(random, sample.kind(), random.nextInt(3, 8), true);
                expected = new Oracle(sample, formula.core()).probability();
            }
            explicit(sample).value((round % 2 == 0 ? "Pmin" : "P") + "=? [" + formula.text() + "]", expected);
            if (isProper(expected)) {
                proper++;
                String threshold = expected.getNumerator() + "/" + expected.getDenominator();
                explicit(sample).verdict("P>=" + threshold + " [" + formula.text() + "]", true);
                explicit(sample).verdict("P<" + threshold + " [" + formula.text() + "]", false);
            }
        }
        assertTrue(proper > ROUNDS / 2, "too few values between 0 and 1");
    }

    @Test
    void monitorsGiveTheSameOnUnboundedVariables() {
        int checked = 0;
        for (int round = 0; round < ROUNDS; round++) {
            boolean isTimed = round % 5 == 0;
            Sample sample = Sample.random(random, isTimed ? "ctmc" : "dtmc", random.nextInt(3, 6), true);
            Sentence formula = Sentence.random(random, 1, 5, !isTimed);
            String property = "P=? [" + formula.text() + "]";
            if (!(abstraction(sample).answer(property) instanceof Answer.Failure failure
                    && failure.message().contains("neither co-safe"))) {
                abstraction(sample).value(property, new Oracle(sample, formula.core()).probability());
                checked++;
            }
        }
        assertTrue(checked > ROUNDS / 4, "too few co-safe and safety formulas");
    }

    @Test
    void withoutChanceASchedulerPicksThePath() {
        for (int round = 0; round < ROUNDS; round++) {
            Sample sample = Sample.random(random, "mdp", random.nextInt(2, 5), false);
            Sentence formula = Sentence.random(random, 2, 5, true);
            boolean some = new Oracle(sample, formula.core()).isSatisfiable();
            explicit(sample).value("Pmax=? [" + formula.text() + "]", BigFraction.of(some ? 1 : 0));
            explicit(sample).value("Pmin=? [" + formula.not().text() + "]", BigFraction.of(some ? 0 : 1));
        }
    }

    @Test
    void quantifiersSeeEveryPath() {
        for (int round = 0; round < ROUNDS; round++) {
            Sample sample = Sample.random(random, round % 2 == 0 ? "mdp" : "dtmc", random.nextInt(2, 5), true);
            Sentence formula = Sentence.random(random, 2, 5, true);
            boolean some = new Oracle(sample, formula.core()).isSatisfiable();
            explicit(sample).verdict("E [" + formula.text() + "]", some);
            explicit(sample).verdict("A [" + formula.not().text() + "]", !some);
        }
    }

    @Test
    void fairnessConditionsPickTheBestEndComponents() {
        for (int round = 0; round < ROUNDS / 2; round++) {
            Sample sample = Sample.random(random, "mdp", 4, true);
            Limit limit = limit(sample, 2);
            BigFraction best = Oracle.bestLimit(sample, limit.isGood);
            explicit(sample).value("Pmax=? [" + limit.text + "]", best);
            explicit(sample).value("Pmin=? [!" + limit.text + "]", BigFraction.ONE.subtract(best));
        }
    }

    @Test
    void boundsOnRewardsAndStepsAgreeWithUnrolling() {
        for (int round = 0; round < ROUNDS / 2; round++) {
            Sample sample = Sample.random(random, round % 3 == 0 ? "dtmc" : "mdp", random.nextInt(2, 6), true);
            Sentence stay = random.nextBoolean() ? Sentence.literal(random) : new Sentence("true", Sentence.TRUE);
            Sentence goal = Sentence.literal(random);
            int least = random.nextInt(6);
            int most = least + random.nextInt(1, 8);
            int steps = random.nextInt(1, 8);
            Unrolling unrolling = new Unrolling(sample, stay.core(), goal.core(), least, most, steps, new HashMap<>());
            String bounds = "^{rew{\"cost\"}>=%d/2, rew{\"cost\"}<%d/2, steps<=%d} ".formatted(least, most, steps);
            BigFraction best = unrolling.best(0, 0, 0);
            Checks checks = round % 2 == 0 ? explicit(sample) : abstraction(sample);
            checks.value("Pmax=? [" + stay.text() + " U" + bounds + goal.text() + "]", best);
            checks.value(
                    "Pmin=? [" + stay.not().text() + " R" + bounds + goal.not().text() + "]",
                    BigFraction.ONE.subtract(best));
        }
    }

    /** A condition on the set of nodes that a run visits for ever. */
    private record Limit(String text, IntPredicate isGood) {}

    private Limit limit(Sample sample, int depth) {
        if (depth == 0) {
            Sentence literal = Sentence.literal(random);
            int where = IntStream.range(0, sample.nodes())
                    .filter(node -> literal.core().holds(atom -> sample.holds(atom.op(), node)))
                    .map(node -> 1 << node)
                    .sum();
            return random.nextBoolean()
                    ? new Limit("(G F " + literal.text() + ")", set -> (set & where) != 0)
                    : new Limit("(F G " + literal.text() + ")", set -> (set & ~where) == 0);
        }
        Limit first = limit(sample, depth - 1);
        Limit second = limit(sample, random.nextInt(depth));
        return random.nextBoolean()
                ? new Limit("(" + first.text + " & " + second.text + ")", first.isGood.and(second.isGood))
                : new Limit("(" + first.text + " | " + second.text + ")", first.isGood.or(second.isGood));
    }

    /** An until with at least {@code least} and less than {@code most} halves of cost, by backward induction. */
    private record Unrolling(
            Sample sample,
            Core stay,
            Core goal,
            int least,
            int most,
            int steps,
            Map<List<Integer>, BigFraction> known) {
        BigFraction best(int node, int cost, int step) {
            if (cost >= most || step > steps) {
                return BigFraction.ZERO;
            } else if (cost >= least && goal.holds(atom -> sample.holds(atom.op(), node))) {
                return BigFraction.ONE;
            } else if (!stay.holds(atom -> sample.holds(atom.op(), node))) {
                return BigFraction.ZERO;
            }
            List<Integer> key = List.of(node, cost, step);
            if (!known.containsKey(key)) {
                List<BigFraction> values = new ArrayList<>();
                for (Move move : sample.moves(node)) {
                    values.add(move.successors().entrySet().stream()
                            .map(edge -> edge.getValue()
                                    .multiply(best(edge.getKey(), cost + sample.cost(node, move), step + 1)))
                            .reduce(BigFraction.ZERO, BigFraction::add));
                }
                known.put(key, values.stream().max(ORDER).orElseThrow());
            }
            return known.get(key);
        }
    }
}
