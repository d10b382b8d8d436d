package pass.crosscheck;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;
import pass.crosscheck.StateSpace.Move;

/** Draws nested formulas with step bounds, and finds their exact values in all states from the definitions. */
final class Formulas {
    private static final Exact ZERO = Exact.of(0, 1);
    private static final Exact ONE = Exact.of(1, 1);
    private static final int MOST_STRATEGIES = 32;
    private static final int NO_END = -1;

    private final Generator generator;
    private final Model model;
    private final StateSpace space;

    private record Condition(String text, IntPredicate holds) {
        Condition not() {
            return new Condition("(!" + text + ")", holds.negate());
        }
    }

    /** A path formula, or with {@code isNegated} the negation of {@code left U[from,to] right}. */
    private record Path(String text, IntPredicate left, IntPredicate right, int from, int to, boolean isNegated) {}

    /** P or R, whose text has {@code %s} for its direction or threshold. */
    private record Operator(String text, List<Exact> least, List<Exact> most) {}

    private record Quantity(String text, List<Exact> values) {}

    /** The space holds all reachable states. */
    Formulas(Generator generator, Model model, StateSpace space) {
        this.generator = generator;
        this.model = model;
        this.space = space;
    }

    /** The model's rewards negated, and less 1 in each step, for properties that add the difference back. */
    String otherRewards() {
        String items = model.text().substring(model.text().indexOf("rewards\n") + "rewards\n".length());
        return "rewards \"negated\"\n" + items.replace("/2;", "/-2;") + "rewards \"less\"\n  true : -1;\n" + items;
    }

    Question question() {
        if (generator.chance(4)) {
            Condition condition = condition(2);
            Exact count = Exact.of((int) states().filter(condition.holds).count(), 1);
            return new Question("filter(count, " + condition.text + ")", count, count, null);
        } else if (generator.chance(6)) {
            Condition condition = condition(2);
            boolean holds = IntStream.range(0, space.initialCount()).allMatch(condition.holds);
            return new Question("true & " + condition.text, ZERO, ZERO, holds);
        }
        Quantity number = number(generator.between(0, 1));
        List<Exact> all = number.values;
        List<Exact> initial = all.subList(0, space.initialCount());
        Exact sum = all.stream().reduce(ZERO, Formulas::plus);
        Exact mean = sum.isInfinite() ? sum : new Exact(sum.fraction().divide(all.size()));
        return switch (generator.between(0, 6)) {
            case 0 -> new Question("filter(sum, " + number.text + ")", sum, sum, null);
            case 1 -> new Question("filter(avg, " + number.text + ")", mean, mean, null);
            case 2 ->
                new Question("filter(range, " + number.text + ")", Collections.min(all), Collections.max(all), null);
            case 3 -> {
                Exact count = Exact.of(
                        (int) all.stream()
                                .filter(it -> it.compareTo(Collections.max(all)) == 0)
                                .count(),
                        1);
                yield new Question("filter(count, filter(argmax, " + number.text + "))", count, count, null);
            }
            default -> new Question(number.text, Collections.min(initial), Collections.max(initial), null);
        };
    }

    private Quantity number(int nesting) {
        Operator operator = operator(nesting);
        boolean maximise = generator.chance(2);
        List<Exact> values = maximise ? operator.most : operator.least;
        String text = operator.text.formatted(maximise ? "max=?" : "min=?");
        if (operator.text.startsWith("R%s [ C") && generator.chance(2)) {
            String negated = operator.text.formatted("{\"negated\"}" + (maximise ? "min=?" : "max=?"));
            String steps = text.replaceAll(".*C<=(\\d+).*", "$1");
            return text.contains("C<=") && generator.chance(2)
                    ? new Quantity("(R{\"less\"}" + text.substring(1) + " + " + steps + ")", values)
                    : new Quantity("(-" + negated + ")", values);
        } else if (text.startsWith("P") && generator.chance(4)) {
            return new Quantity("(1 - " + text + ")", each(state -> complement(values.get(state))));
        }
        return new Quantity(text, values);
    }

    private Condition condition(int nesting) {
        if (nesting == 0) {
            Term term = generator.condition();
            return new Condition("(" + term.text() + ")", state -> term.holds(space.state(state)));
        } else if (generator.chance(4)) {
            Condition left = condition(nesting).not();
            Condition right = condition(nesting - 1);
            return new Condition("(" + left.text + " | " + right.text + ")", left.holds.or(right.holds));
        } else if (generator.chance(4)) {
            return quantified(path(nesting - 1));
        }
        Operator operator = operator(generator.between(0, nesting - 1));
        String relation = generator.pick("<", "<=", ">=", ">");
        List<Exact> worst = relation.startsWith("<") ? operator.most : operator.least;
        Exact met = worst.get(generator.between(0, space.size() - 1));
        Exact bound = met.isInfinite() || generator.chance(3) ? Exact.of(generator.between(0, 2), 2) : met;
        return new Condition(operator.text.formatted(relation + "(" + bound + ")"), state -> {
            int sign = worst.get(state).compareTo(bound);
            return sign == 0 ? relation.endsWith("=") : (sign < 0) == relation.startsWith("<");
        });
    }

    /** Whether some path satisfies an until, or whether all do, by the fixed points of CTL. */
    private Condition quantified(Path path) {
        boolean universal = generator.chance(2);
        boolean all = universal != path.isNegated;
        List<Boolean> holds = each(state -> false);
        for (int time = path.to == NO_END ? path.from + space.size() : path.to; time >= 0; time--) {
            List<Boolean> next = holds;
            boolean isOpen = time >= path.from;
            holds = each(state -> (isOpen && path.right.test(state))
                    || (path.left.test(state)
                            && all
                                    != space.moves(state).stream()
                                            .flatMap(move -> move.successors().keySet().stream())
                                            .anyMatch(to -> next.get(to) != all)));
        }
        List<Boolean> until = holds;
        return new Condition(
                (universal ? "A [ " : "E [ ") + path.text + " ]", state -> until.get(state) != path.isNegated);
    }

    private Operator operator(int nesting) {
        int steps = generator.between(0, 6);
        long strategies =
                states().mapToLong(state -> space.moves(state).size()).reduce(1, (a, b) -> Math.min(a * b, 1000));
        int kind = generator.between(0, 9);
        if (kind == 0) {
            return new Operator("R%s [ C<=" + steps + " ]", rewards(steps, true, false), rewards(steps, true, true));
        } else if (kind == 1) {
            return new Operator("R%s [ I=" + steps + " ]", rewards(steps, false, false), rewards(steps, false, true));
        } else if (kind == 2) {
            Condition goal = condition(nesting);
            Oracle oracle = new Oracle(space.stoppedAt(goal.holds), space.where(goal.holds));
            return new Operator(
                    "R%s [ F " + goal.text + " ]",
                    oracle.rewards(false, Move::reward),
                    oracle.rewards(true, Move::reward));
        } else if (kind <= 4 && strategies <= MOST_STRATEGIES) {
            return total((int) strategies);
        }
        Path path = path(nesting);
        return new Operator("P%s [ " + path.text + " ]", probabilities(path, false), probabilities(path, true));
    }

    private Path path(int nesting) {
        Condition left = condition(generator.between(0, nesting));
        Condition right = condition(nesting);
        int low = generator.between(0, 3);
        int high = low + generator.between(0, 4);
        int form = generator.between(0, 6);
        String bound = List.of(
                        "",
                        "<=" + high,
                        "<" + (high + 1),
                        ">=" + low,
                        ">" + low,
                        "=" + low,
                        "[" + low + "," + high + "]")
                .get(form);
        int from = new int[] {0, 0, 0, low, low + 1, low, low}[form];
        int to = new int[] {NO_END, high, high, NO_END, NO_END, low, high}[form];
        String letter = generator.pick("X", "F", "G", "U", "W", "R");
        String text = ("UWR".contains(letter) ? left.text + " " : "") + letter + bound + " " + right.text;
        IntPredicate a = left.holds;
        IntPredicate b = right.holds;
        return switch (letter) {
            case "X" -> new Path("X " + right.text, state -> true, b, 1, 1, false);
            case "F" -> new Path(text, state -> true, b, from, to, false);
            case "G" -> new Path(text, state -> true, b.negate(), from, to, true);
            case "U" -> new Path(text, a, b, from, to, false);
            case "W" -> new Path(text, a.and(b.negate()), a.or(b).negate(), from, to, true);
            default -> new Path(text, a.negate(), b.negate(), from, to, true);
        };
    }

    private List<Exact> probabilities(Path path, boolean maximise) {
        boolean seeks = maximise != path.isNegated;
        List<Exact> values = path.to != NO_END
                ? each(state -> ZERO)
                : new Oracle(space.stoppedAt(path.right.or(path.left.negate())), space.where(path.right))
                        .probabilities(seeks);
        for (int time = path.to != NO_END ? path.to : path.from - 1; time >= 0; time--) {
            List<Exact> next = values;
            boolean isOpen = time >= path.from;
            values = each(state -> isOpen && path.right.test(state)
                    ? ONE
                    : path.left.test(state) ? best(state, next, false, seeks) : ZERO);
        }
        List<Exact> until = values;
        return path.isNegated ? each(state -> complement(until.get(state))) : until;
    }

    private List<Exact> rewards(int steps, boolean collects, boolean maximise) {
        List<Exact> values = each(state -> collects ? ZERO : new Exact(space.stateReward(state)));
        for (int step = 0; step < steps; step++) {
            List<Exact> next = values;
            values = each(state -> best(state, next, collects, maximise));
        }
        return values;
    }

    /** Tries every strategy that has no memory. */
    private Operator total(int strategies) {
        List<List<Exact>> totals = new ArrayList<>();
        for (int number = 0; number < strategies; number++) {
            Move[] strategy = new Move[space.size()];
            for (int state = 0, rest = number;
                    state < strategy.length;
                    rest /= space.moves(state++).size()) {
                strategy[state] =
                        space.moves(state).get(rest % space.moves(state).size());
            }
            totals.add(Oracle.totals(space, strategy));
        }
        IntFunction<List<Exact>> ofState =
                state -> totals.stream().map(total -> total.get(state)).toList();
        return new Operator(
                "R%s [ C ]",
                each(state -> Collections.min(ofState.apply(state))),
                each(state -> Collections.max(ofState.apply(state))));
    }

    private Exact best(int state, List<Exact> next, boolean collects, boolean maximise) {
        List<Exact> worths = new ArrayList<>();
        for (Move move : space.moves(state)) {
            worths.add(new Exact(move.successors().entrySet().stream()
                    .map(edge ->
                            edge.getValue().multiply(next.get(edge.getKey()).fraction()))
                    .reduce(collects ? move.reward() : BigFraction.ZERO, BigFraction::add)));
        }
        return maximise ? Collections.max(worths) : Collections.min(worths);
    }

    private static Exact plus(Exact left, Exact right) {
        return left.isInfinite() || right.isInfinite()
                ? Exact.INFINITY
                : new Exact(left.fraction().add(right.fraction()));
    }

    private static Exact complement(Exact probability) {
        return new Exact(BigFraction.ONE.subtract(probability.fraction()));
    }

    private IntStream states() {
        return IntStream.range(0, space.size());
    }

    private <T> List<T> each(IntFunction<T> value) {
        return states().mapToObj(value).toList();
    }
}
