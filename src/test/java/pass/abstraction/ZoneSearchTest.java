package pass.abstraction;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import pass.model.Budget;
import pass.model.Expr;
import pass.model.Exprs;
import pass.model.Op;
import pass.model.Rational;
import pass.model.Type;
import pass.model.Valuation;
import pass.model.Variable;
import pass.smt.Smt;
import pass.smt.SmtOptions;

class ZoneSearchTest {
    private static final int CASES = Integer.getInteger("cases", 300);
    private static final Variable KNOWN = Variable.bounded("k", -2, 2);

    @ParameterizedTest
    @EnumSource(names = {"INT", "REAL"})
    void agreesWithTheSolver(Type type) {
        int withSeveralAnswers = 0;
        try (Smt smt = new Smt(SmtOptions.DEFAULT, Budget.unlimited())) {
            Oracle oracle = new Oracle(smt, false, Budget.unlimited());
            for (int seed = 0; seed < CASES; seed++) {
                RandomRegions random = new RandomRegions(new Random(31L * seed), type);
                Region region = random.region();
                List<Question> questions =
                        List.of(random.question(2), random.question(1), Question.whether(random.condition(2)));
                List<int[]> answers = ZoneSearch.answers(region, questions, Budget.unlimited());
                if (answers != null) {
                    assertArrayEquals(oracle.askSolver(region, questions).toArray(), answers.toArray(), "seed " + seed);
                    withSeveralAnswers += answers.size() > 1 ? 1 : 0;
                }
            }
        }
        assertTrue(withSeveralAnswers > CASES / 5, "only " + withSeveralAnswers);
    }

    @Test
    void theConsistencyCheckNoticesALostAnswer() {
        Variable x = Variable.bounded("x", 0, 9);
        Region region = new Region(List.of(x), Valuation.EMPTY, List.of(), new int[0], Exprs.TRUE);
        List<Question> questions = List.of(Question.whether(Exprs.le(x, Exprs.of(4))));
        try (Smt smt = new Smt(SmtOptions.DEFAULT, Budget.unlimited())) {
            Oracle oracle = new Oracle(smt, true, Budget.unlimited());
            List<int[]> fewer = oracle.answers(region, questions).subList(0, 1);
            assertThrows(IllegalStateException.class, () -> oracle.confirm(fewer, region, questions));
        }
    }

    /** Mostly difference logic, with enough else to try the search's limits. */
    private static final class RandomRegions {
        private final Random random;
        private final Type type;
        private final List<Variable> unknowns = new ArrayList<>();

        RandomRegions(Random random, Type type) {
            this.random = random;
            this.type = type;
            for (int left = random.nextInt(1, 4); left > 0; left--) {
                boolean isBounded = type == Type.INT && random.nextInt(3) == 0;
                unknowns.add(new Variable("x" + left, type, isBounded ? new Variable.Range(-2, 5) : null));
            }
        }

        Region region() {
            List<Question> terms =
                    Stream.generate(() -> question(0)).limit(random.nextInt(3)).toList();
            int[] cells = terms.stream()
                    .mapToInt(term -> random.nextInt(term.partition().cuts().size() + 1))
                    .toArray();
            Rational known = Rational.of(random.nextInt(-2, 3));
            return new Region(unknowns, variable -> known, terms, cells, condition(2));
        }

        Question question(int depth) {
            List<Cut> cuts = Stream.generate(() -> new Cut(constant(), random.nextBoolean()))
                    .limit(random.nextInt(1, 5))
                    .toList();
            Expr value = depth == 0 && random.nextBoolean() ? Exprs.subtract(unknown(), unknown()) : number(depth);
            Expr scaled = random.nextInt(4) == 0 ? Exprs.multiply(Exprs.of(constant()), value) : value;
            return new Question(scaled, Partition.of(cuts, 0));
        }

        Expr condition(int depth) {
            return switch (random.nextInt(depth == 0 ? 3 : 8)) {
                case 0 -> Exprs.le(number(depth), number(depth));
                case 1 -> Exprs.lt(number(depth), number(depth));
                case 2 -> Exprs.eq(number(depth), number(depth));
                case 3 -> Exprs.not(condition(depth - 1));
                case 4 -> Exprs.and(condition(depth - 1), condition(depth - 1));
                case 5 -> Exprs.or(condition(depth - 1), condition(depth - 1));
                case 6 -> Exprs.eq(condition(depth - 1), condition(depth - 1));
                default -> Exprs.ite(condition(depth - 1), condition(depth - 1), condition(depth - 1));
            };
        }

        private Expr number(int depth) {
            return switch (random.nextInt(depth == 0 ? 10 : 16)) {
                case 0, 1 -> Exprs.of(constant());
                case 2, 3, 4, 5 -> unknown();
                case 6, 7, 8 -> Exprs.add(unknown(), Exprs.of(constant()));
                case 9 -> Exprs.add(unknown(), KNOWN);
                case 10 -> Exprs.apply(Op.MIN, number(depth - 1), number(depth - 1));
                case 11 -> Exprs.apply(Op.MAX, number(depth - 1), number(depth - 1));
                case 12, 13 -> Exprs.ite(condition(depth - 1), number(depth - 1), number(depth - 1));
                case 14 -> Exprs.apply(Op.DIV, Exprs.multiply(KNOWN, number(depth - 1)), Exprs.of(-2));
                default -> Exprs.apply(Op.MOD, Exprs.apply(Op.FLOOR, number(depth - 1)), Exprs.of(3));
            };
        }

        private Variable unknown() {
            return unknowns.get(random.nextInt(unknowns.size()));
        }

        private Rational constant() {
            return Rational.of(random.nextInt(-4, 5), random.nextInt(type == Type.REAL ? 2 : 6) == 0 ? 2 : 1);
        }
    }
}
