package pass.smt;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.abort;
import static pass.smt.RandomTerms.BOX;
import static pass.smt.RandomTerms.R;
import static pass.smt.RandomTerms.X;
import static pass.smt.RandomTerms.Y;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import pass.model.Budget;
import pass.model.Expr;
import pass.model.Exprs;
import pass.model.GaveUpException;
import pass.model.Op;
import pass.model.Rational;
import pass.model.Type;
import pass.model.Valuation;
import pass.model.Variable;

/** One suite for all solvers. One that is not installed is skipped, unless the property pass.allSolvers is set. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SolversTest {
    private static final Variable Z = new Variable("z", Type.INT, null);

    static void need(Backend backend) {
        try {
            backend.requireInstalled();
        } catch (GaveUpException missing) {
            assertFalse(Boolean.getBoolean("pass.allSolvers"), missing.getMessage());
            abort(missing.getMessage());
        }
    }

    private static SmtOptions options(Interpolator interpolator) {
        need(interpolator.backend());
        return new SmtOptions(interpolator, true, null);
    }

    private static Smt smt(Interpolator interpolator) {
        return new Smt(options(interpolator), Budget.unlimited());
    }

    private static Smt withZ3(Budget budget) {
        need(Backend.Z3);
        return new Smt(options(Interpolator.SMT_INTERPOL), budget);
    }

    static Set<List<Rational>> valuesOf(Smt smt, Expr constraint, List<Expr> terms) {
        Set<List<Rational>> found = new HashSet<>();
        smt.enumerate(constraint, terms, values -> {
            assertTrue(found.add(values), "found twice");
            return Exprs.and(IntStream.range(0, terms.size())
                    .mapToObj(i -> Exprs.eq(terms.get(i), Exprs.of(values.get(i))))
                    .toList());
        });
        return found;
    }

    static void compareWithBruteForce(Smt smt, boolean isLinear, int cases) {
        for (int seed = 0; seed < cases; seed++) {
            RandomTerms random = new RandomTerms(new Random(31L * seed), List.of(X, Y, R), isLinear);
            Expr constraint = Exprs.and(BOX, random.condition(3));
            List<Expr> terms = List.of(random.number(2), Exprs.ite(random.condition(2), Exprs.of(1), Exprs.of(0)));
            Set<List<Rational>> expected = new HashSet<>();
            for (Valuation point : RandomTerms.points()) {
                if (point.satisfies(constraint)) {
                    expected.add(terms.stream()
                            .map(term -> point.evaluate(term).exact())
                            .toList());
                }
            }
            assertEquals(expected, valuesOf(smt, constraint, terms), terms + " where " + constraint);
            PathResult result =
                    smt.check(constraint.conjuncts().stream().map(List::of).toList());
            if (expected.isEmpty()) {
                assertInstanceOf(PathResult.Spurious.class, result);
            } else {
                assertTrue(assertInstanceOf(PathResult.Feasible.class, result)
                        .witness()
                        .satisfies(constraint));
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void linearAnswersAgreeWithBruteForce(Interpolator interpolator) {
        try (Smt smt = smt(interpolator)) {
            compareWithBruteForce(smt, true, Integer.getInteger("cases", 60));
        }
    }

    @Test
    void nonLinearAnswersAgreeWithBruteForce() {
        try (Smt smt = withZ3(Budget.unlimited())) {
            compareWithBruteForce(smt, false, 30);
        }
    }

    @ParameterizedTest
    @EnumSource
    void interpolantsSeparate(Interpolator interpolator) {
        int refuted = 0;
        int interpolated = 0;
        try (Solvers solvers = new Solvers(options(interpolator), Budget.unlimited())) {
            Interpolation interpolation = new Interpolation(solvers, interpolator, Budget.unlimited());
            for (int seed = 0; seed < Integer.getInteger("cases", 100); seed++) {
                // The parts share only x and then only z, so each interpolant can be tried on all that reaches it.
                Random random = new Random(31L * seed);
                List<Variable> start = seed % 4 == 0 ? List.of(X, Y, R) : List.of(X, Y);
                Expr first = Exprs.and(BOX, new RandomTerms(random, start, true).condition(2));
                Expr update = Exprs.apply(Op.FLOOR, new RandomTerms(random, List.of(X), true).number(2));
                Expr last = new RandomTerms(random, List.of(Z), true).condition(3);
                Expr lastOfX = last.substitute(z -> update);
                if (RandomTerms.points().stream().anyMatch(point -> point.satisfies(Exprs.and(first, lastOfX)))) {
                    continue;
                }
                refuted++;
                List<Expr> between = interpolation.between(List.of(first, Exprs.eq(Z, update), last));
                if (between.isEmpty()) {
                    continue;
                }
                interpolated++;
                assertTrue(Set.of(X).containsAll(between.get(0).variables()), between::toString);
                assertTrue(Set.of(Z).containsAll(between.get(1).variables()), between::toString);
                for (Valuation point : RandomTerms.points()) {
                    assertTrue(point.satisfies(Exprs.implies(first, between.get(0))), between::toString);
                }
                Expr carriesOver = Exprs.implies(between.get(0), between.get(1).substitute(z -> update));
                Expr excludes = Exprs.not(Exprs.and(between.get(1), last));
                for (int value = -30; value <= 30; value++) {
                    Rational each = Rational.of(value);
                    Valuation point = variable -> each;
                    assertTrue(point.satisfies(Exprs.and(carriesOver, excludes)), between::toString);
                }
            }
        }
        assertTrue(refuted >= 20 && interpolated >= 0.9 * refuted, interpolated + " of " + refuted);
    }

    @ParameterizedTest
    @EnumSource
    void aPathIsFeasibleJustIfARunFollowsIt(Interpolator interpolator) {
        int feasible = 0;
        try (Smt smt = smt(interpolator)) {
            for (int seed = 0; seed < Integer.getInteger("cases", 60); seed++) {
                Random random = new Random(31L * seed);
                List<List<Expr>> steps = new ArrayList<>(List.of(List.of(Exprs.eq(Z, Exprs.of(seed % 3)), BOX)));
                List<Variable> current = new ArrayList<>(List.of(X, Y, Z, R));
                Map<Variable, Expr> fromStart = new HashMap<>(Map.of(Z, Exprs.of(seed % 3)));
                Function<Variable, Expr> unfold = variable -> fromStart.getOrDefault(variable, variable);
                for (int i = 0; i < 3; i++) {
                    RandomTerms terms = new RandomTerms(random, current, true);
                    Expr value = terms.number(1);
                    Variable next = new Variable("v" + i, i == 0 ? Type.REAL : value.type(), null);
                    steps.add(List.of(terms.condition(2), Exprs.eq(next, value)));
                    fromStart.put(next, value.substitute(unfold));
                    current.set(i, next);
                }
                Expr path = Exprs.and(steps.stream().flatMap(List::stream).toList());
                Expr ofStart = path.substitute(unfold);
                PathResult result = smt.check(steps);
                if (RandomTerms.points().stream().anyMatch(point -> point.satisfies(ofStart))) {
                    assertTrue(assertInstanceOf(PathResult.Feasible.class, result)
                            .witness()
                            .satisfies(path));
                    feasible++;
                } else {
                    assertInstanceOf(PathResult.Spurious.class, result);
                }
            }
        }
        assertTrue(feasible >= 10, "only " + feasible);
    }

    @ParameterizedTest
    @EnumSource
    void aLongPathGivesAtomsAboutItsCounter(Interpolator interpolator) {
        List<List<Expr>> steps = new ArrayList<>(List.of(List.of(Exprs.le(Y, X))));
        Variable counter = X;
        for (int i = 1; i <= 3000; i++) {
            Variable next = new Variable("x@" + i, Type.INT, null);
            steps.add(List.of(Exprs.eq(next, Exprs.add(counter, Exprs.of(1)))));
            counter = next;
        }
        steps.add(List.of(Exprs.lt(counter, Exprs.add(Y, Exprs.of(3000)))));
        try (Smt smt = smt(interpolator)) {
            Set<Variable> atTheEnd = Set.of(counter, Y);
            assertTrue(atoms(smt.check(steps)).stream()
                    .anyMatch(atom -> atom.variables().equals(atTheEnd)));
        }
    }

    @ParameterizedTest
    @EnumSource
    void aPathThatOnlyTheIntegersRuleOutGivesAtoms(Interpolator interpolator) {
        Expr even = Exprs.eq(X, Exprs.multiply(Exprs.of(2), Y));
        Expr odd = Exprs.eq(X, Exprs.add(Exprs.multiply(Exprs.of(2), Z), Exprs.of(1)));
        try (Smt smt = smt(interpolator)) {
            List<Expr> atoms = atoms(smt.check(List.of(List.of(even), List.of(odd))));
            Valuation four = variable -> Rational.of(4);
            Valuation five = variable -> Rational.of(5);
            assertTrue(atoms.stream().anyMatch(atom -> four.satisfies(atom) != five.satisfies(atom)), atoms::toString);
        }
    }

    @ParameterizedTest
    @EnumSource
    void theLinearPartOfAPathCanRefuteIt(Interpolator interpolator) {
        Expr beyond = Exprs.eq(Z, Exprs.apply(Op.POW, Exprs.of(2), X));
        List<Expr> first = List.of(Exprs.lt(X, Exprs.of(0)), beyond, Exprs.eq(Y, Exprs.multiply(X, X)));
        try (Smt smt = smt(interpolator)) {
            assertFalse(atoms(smt.check(List.of(first, List.of(Exprs.lt(Exprs.of(0), X)))))
                    .isEmpty());
            assertInstanceOf(PathResult.Undecided.class, smt.check(List.of(first)));
            GaveUpException refusal = assertThrows(GaveUpException.class, () -> valuesOf(smt, beyond, List.of(Z)));
            assertEquals("no solver can reason about pow(2, x)", refusal.getMessage());
        }
    }

    @ParameterizedTest
    @EnumSource
    void edgeCasesHaveAnswers(Interpolator interpolator) {
        Variable flag = Variable.bool("and |\"\n");
        Expr huge = Exprs.of(Rational.of(10).pow(30));
        try (Smt smt = smt(interpolator)) {
            assertEquals(Set.of(List.of()), valuesOf(smt, Exprs.TRUE, List.of()));
            assertEquals(Set.of(), valuesOf(smt, Exprs.FALSE, List.of(X)));
            assertEquals(
                    Set.of(List.of(Rational.ZERO, Rational.ZERO, Rational.of(10).pow(30))),
                    valuesOf(
                            smt,
                            Exprs.eq(X, huge),
                            List.of(Exprs.apply(Op.DIV, Y, Exprs.of(0)), Exprs.apply(Op.MOD, Y, Exprs.of(0)), X)));
            assertInstanceOf(PathResult.Feasible.class, smt.check(List.of(List.of())));
            assertEquals(List.of(), atoms(smt.check(List.of(List.of(flag), List.of(Exprs.FALSE)))));
            PathResult result = smt.check(List.of(List.of(flag)));
            assertTrue(assertInstanceOf(PathResult.Feasible.class, result)
                    .witness()
                    .satisfies(flag));
        }
    }

    @ParameterizedTest
    @EnumSource
    void theBudgetStopsASolverInMidQuery(Interpolator interpolator) {
        List<Expr> constraints = tooManyPigeons();
        try (Smt smt = new Smt(options(interpolator), new Budget(0.3, 0, 1))) {
            GaveUpException stop = assertThrows(GaveUpException.class, () -> smt.check(List.of(constraints)));
            assertEquals("the time limit was reached", stop.getMessage());
        }
    }

    @Test
    void theBudgetStopsAnUndecidableQuery() {
        Expr cubes = Exprs.eq(
                Exprs.add(Exprs.multiply(X, X, X), Exprs.multiply(Y, Y, Y), Exprs.multiply(Z, Z, Z)), Exprs.of(33));
        need(Backend.Z3);
        try (Smt smt = withZ3(new Budget(0.3, 0, 1))) {
            GaveUpException stop = assertThrows(GaveUpException.class, () -> valuesOf(smt, cubes, List.of(X)));
            assertEquals("the time limit was reached", stop.getMessage());
        }
    }

    @Test
    void anIrrationalValueIsNoAnswerAndTheSolverRecovers() {
        Expr root = Exprs.eq(Exprs.multiply(R, R), Exprs.of(2));
        try (Smt smt = withZ3(Budget.unlimited())) {
            GaveUpException refusal = assertThrows(GaveUpException.class, () -> valuesOf(smt, root, List.of(R)));
            assertTrue(refusal.getMessage().contains("not a rational number"), refusal.getMessage());
            assertInstanceOf(PathResult.Undecided.class, smt.check(List.of(List.of(root))));
            assertEquals(Set.of(List.of(Rational.of(2))), valuesOf(smt, root, List.of(Exprs.multiply(R, R))));
        }
    }

    @Test
    void theSortCheckRefusesAnIllSortedFormula() {
        Expr truth = Exprs.le(X, Y);
        try (Smt smt = smt(Interpolator.SMT_INTERPOL)) {
            for (Expr faulty : List.of(
                    X,
                    Exprs.not(X),
                    Exprs.or(truth, R),
                    Exprs.eq(truth, X),
                    Exprs.le(Exprs.add(X, truth), Y),
                    Exprs.le(Exprs.apply(Op.MOD, R, Exprs.of(2)), Y))) {
                assertThrows(IllegalStateException.class, () -> smt.check(List.of(List.of(faulty))));
            }
        }
    }

    @Test
    void anInterpolationThatTakesTooLongIsDroppedAndTheSolverRecovers() {
        try (Solvers solvers = new Solvers(SmtOptions.DEFAULT, Budget.unlimited())) {
            Interpolation interpolation = new Interpolation(solvers, Interpolator.SMT_INTERPOL, Budget.unlimited());
            assertEquals(List.of(), interpolation.between(tooManyPigeons()));
            assertEquals(
                    1,
                    interpolation
                            .between(List.of(Exprs.lt(X, Y), Exprs.lt(Y, X)))
                            .size());
        }
    }

    /** Contradictory, with no short proof. */
    private static List<Expr> tooManyPigeons() {
        List<Expr> pigeons = new ArrayList<>();
        List<Expr> constraints = new ArrayList<>();
        for (int i = 0; i <= 20; i++) {
            Variable pigeon = new Variable("p" + i, Type.INT, null);
            constraints.add(RandomTerms.within(pigeon, 1, 20));
            pigeons.forEach(other -> constraints.add(Exprs.not(Exprs.eq(pigeon, other))));
            pigeons.add(pigeon);
        }
        return constraints;
    }

    private static List<Expr> atoms(PathResult result) {
        return assertInstanceOf(PathResult.Spurious.class, result).atoms();
    }
}
