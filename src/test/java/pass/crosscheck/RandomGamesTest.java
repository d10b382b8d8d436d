package pass.crosscheck;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import pass.check.Answer;
import pass.check.Engine;
import pass.check.Listener;
import pass.check.Settings;
import pass.crosscheck.StateSpace.Move;
import pass.model.Bounds;
import pass.model.Tolerance;

/** For a long run: {@code ./mvnw test -Dtest=pass.crosscheck.RandomGamesTest -Dcrosscheck.count=10000}. */
class RandomGamesTest {
    private static final long FIRST_SEED = Long.getLong("crosscheck.seed", 1);
    private static final long COUNT = Long.getLong("crosscheck.count", 60);
    private static final int STEPS = 4;
    /** In halves. */
    private static final int HIGH_STAKE = 600;

    private static final List<Trial> FOR_ALL_ENGINES = trials("F", "F", "G", "R", "R", "F<=");

    private static List<Trial> trials(String... forms) {
        return LongStream.range(FIRST_SEED, FIRST_SEED + COUNT)
                .mapToObj(seed -> trial(seed, forms))
                .toList();
    }

    private static Trial trial(long seed, String... forms) {
        Generator random = new Generator(seed);
        String form = random.pick(forms);
        // Most values are 0, 1 or infinite, and some of those are enough.
        for (int left = random.chance(4) ? 0 : 8; ; left--) {
            Game game = Game.draw(random);
            Question question = question(random, game, form);
            if (left == 0 || !question.isTrivial()) {
                return new Trial(seed, game.model, question);
            }
        }
    }

    private static Question question(Generator random, Game game, String form) {
        boolean maximise = random.chance(2);
        Exact value = value(game, form, maximise);
        String goal = game.goal.text();
        String operator = game.coalitionText() + (List.of("F", "G", "F<=").contains(form) ? "P" : "R");
        String path = switch (form) {
            case "G" -> " [ G !" + goal + " ]";
            case "Fc" -> " [ Fc " + goal + " ]";
            case "F<=" -> " [ F<=" + STEPS + " " + goal + " ]";
            case "C<=" -> " [ C<=" + STEPS + " ]";
            default -> " [ F " + goal + " ]";
        };
        if (value.isInfinite() || !random.chance(4)) {
            return new Question(operator + (maximise ? "max=?" : "min=?") + path, value, value, null);
        }
        boolean holds = random.chance(2);
        return new Question(
                operator + (maximise ? ">" : "<") + (holds ? "=(" : "(") + value + ")" + path, value, value, holds);
    }

    private static Exact value(Game game, String form, boolean maximise) {
        if (form.endsWith("<=")) {
            return stepwise(game, maximise, form.equals("C<="));
        }
        return game.enumerate(maximise, chain -> {
            Oracle oracle = new Oracle(chain, game.goal);
            return switch (form) {
                case "F" -> oracle.probabilities(true).get(0);
                case "G" ->
                    new Exact(BigFraction.ONE.subtract(
                            oracle.probabilities(true).get(0).fraction()));
                case "R" -> oracle.rewards(true, Move::reward).get(0);
                default ->
                    Oracle.totals(
                                    chain,
                                    IntStream.range(0, chain.size())
                                            .mapToObj(
                                                    state -> chain.moves(state).get(0))
                                            .toArray(Move[]::new))
                            .get(0);
            };
        });
    }

    /** By backward induction, because these strategies count steps. */
    private static Exact stepwise(Game game, boolean maximise, boolean collects) {
        IntFunction<Exact> values = state -> Exact.of(!collects && game.isGoal(state) ? 1 : 0, 1);
        for (int step = 0; step < STEPS; step++) {
            IntFunction<Exact> later = values;
            values = IntStream.range(0, game.space.size())
                    .mapToObj(state -> game.space.moves(state).stream()
                            .map(move -> move.successors().entrySet().stream()
                                    .map(edge -> edge.getValue()
                                            .multiply(later.apply(edge.getKey()).fraction()))
                                    .reduce(collects ? move.reward() : BigFraction.ZERO, BigFraction::add))
                            .map(Exact::new)
                            .reduce((a, b) -> (a.compareTo(b) > 0) == (game.isOurs(state) == maximise) ? a : b)
                            .orElseThrow())
                    .toList()::get;
        }
        return values.apply(0);
    }

    private static void assertAllHold(List<Trial> trials, Settings settings) {
        List<Trial.Fault> faults = trials.stream()
                .flatMap(trial -> check(trial, settings).stream())
                .toList();
        assertTrue(
                faults.isEmpty(),
                () -> faults.stream().map(Trial.Fault::kind).toList() + ", the first from "
                        + faults.get(0).details());
    }

    /** The rounds of a threshold may bound its truth, and not its value. */
    private static Optional<Trial.Fault> check(Trial trial, Settings settings) {
        return trial.question().verdict() == null
                ? trial.check(settings)
                : trial.judge(trial.answer(settings, new Listener() {}), List.of());
    }

    @ParameterizedTest(name = "{0}, exact limit {1}")
    @CsvSource({"EXPLICIT, 256", "ABSTRACTION, 256", "ABSTRACTION, 0"})
    void everyRoundHoldsTheValueOfTheBestStrategyPair(Engine engine, long exactLimit) {
        assertAllHold(FOR_ALL_ENGINES, Settings.DEFAULT.withEngine(engine).withExactLimit(exactLimit));
    }

    @Test
    void totalAndCumulativeRewardsAreThoseOfTheBestStrategies() {
        assertAllHold(trials("Fc", "Fc", "C<="), Settings.DEFAULT);
    }

    @Test
    void manyGamesHaveAnEndComponentOfBothSides() {
        assertTrue(LongStream.range(0, 200)
                        .filter(seed -> Game.draw(new Generator(seed)).hasSharedEndComponent())
                        .count()
                >= 20);
    }

    @Test
    void rewardsThatArePaidOnlyAtTheGoalAgreeWithIterationOverStakes() {
        int compared = 0;
        int exactly = 0;
        for (long seed = FIRST_SEED; seed < FIRST_SEED + 2 * COUNT; seed++) {
            Generator random = new Generator(seed);
            Game game = Game.draw(random);
            boolean maximise = random.chance(2);
            String text = game.coalitionText() + (maximise ? "Rmax" : "Rmin") + "=? [ F0 " + game.goal.text() + " ]";
            Trial trial = new Trial(seed, game.model, new Question(text, null, null, null));
            Answer.Value answer = (Answer.Value) trial.answer(Settings.DEFAULT, new Listener() {});
            Bounds bounds = answer.bounds();
            assertEquals(null, answer.shortfall(), trial::text);
            double near = wager(game, maximise, HIGH_STAKE);
            double far = wager(game, maximise, 2 * HIGH_STAKE);
            if (far > 1.5 * near) {
                assertEquals(Double.POSITIVE_INFINITY, bounds.lower(), trial::text);
            } else if (far <= near * (1 + 1e-9)) {
                assertTrue(
                        bounds.lower() <= far * (1 + 1e-8) && far * (1 - 1e-8) <= bounds.upper(),
                        () -> far + " " + bounds + "\n" + trial.text());
                compared += far > 0 ? 1 : 0;
                // No doubles are this close, so the value has to come from rationals.
                Answer.Value exact = (Answer.Value)
                        trial.answer(Settings.DEFAULT.withTolerance(new Tolerance(0, 1e-17)), new Listener() {});
                assertEquals(far, exact.bounds().lower(), far * 1e-8, trial::text);
                exactly += far > 0
                                && exact.bounds().upper()
                                        <= Math.nextUp(exact.bounds().lower())
                        ? 1
                        : 0;
            }
        }
        assertTrue(compared >= COUNT / 4 && exactly >= 0.9 * compared, exactly + " exactly of " + compared);
    }

    /** The probability of each state, and then the reward in halves. */
    private static double[] dense(Move move, int size) {
        double[] row = new double[size + 1];
        move.successors().forEach((target, probability) -> row[target] = probability.doubleValue());
        row[size] = 2 * move.reward().doubleValue();
        return row;
    }

    /** F0 in doubles, if a run is lost whose stake passes a ceiling. */
    private static double wager(Game game, boolean maximise, int ceiling) {
        int size = game.space.size();
        List<List<double[]>> rows = IntStream.range(0, size)
                .mapToObj(state -> game.space.moves(state).stream()
                        .map(move -> dense(move, size))
                        .toList())
                .toList();
        double[][] values = new double[ceiling + 1][size];
        for (int stake = ceiling; stake >= 0; stake--) {
            for (double[] before = null; !Arrays.equals(before, values[stake]); ) {
                before = values[stake].clone();
                for (int state = 0; state < before.length; state++) {
                    double best = Double.NaN;
                    boolean maximises = game.isOurs(state) == maximise;
                    for (double[] row : rows.get(state)) {
                        int next = stake + (int) row[size];
                        double worth = 0;
                        for (int target = 0; target < size && next <= ceiling; target++) {
                            worth += row[target] * values[next][target];
                        }
                        best = Double.isNaN(best) || (worth > best) == maximises ? worth : best;
                    }
                    values[stake][state] = game.isGoal(state) ? stake / 2.0 : best;
                }
            }
        }
        return values[0][0];
    }
}
