package pass.crosscheck;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A property with its true answer.
 *
 * @param least the least of the values asked for, or the one that decides a threshold; null if a fault is reachable
 * @param verdict null for a query
 */
record Question(String text, Exact least, Exact greatest, Boolean verdict) {
    /** Most random properties are 0, 1 or infinite, so up to this many are drawn in search of one that is not. */
    private static final int DRAWS = 6;

    static Question draw(Generator generator, Model model) {
        Question question = drawAny(generator, model);
        for (int left = generator.chance(4) ? 0 : DRAWS; left > 0 && question.isTrivial(); left--) {
            question = drawAny(generator, model);
        }
        return question;
    }

    boolean isFaulty() {
        return least == null;
    }

    boolean spansSchedulers(Model model) {
        return !model.isChain() && text.startsWith("P=?");
    }

    boolean isTrivial() {
        return !isFaulty()
                && Stream.of(least, greatest)
                        .allMatch(
                                value -> value.isInfinite() || value.compareWith(0) == 0 || value.compareWith(1) == 0);
    }

    private static Question drawAny(Generator generator, Model model) {
        Term target = generator.chance(3) ? generator.condition().and(generator.condition()) : generator.condition();
        String form = generator.pick("F", "F", "U", "U", "G", "R", "R", "T");
        Term stay = form.equals("U") ? generator.condition() : Term.TRUE;
        String operator = form.equals("R") || form.equals("T") ? form : "P";
        String path = switch (form) {
            case "U" -> " [ " + stay.text() + " U " + target.text() + " ]";
            case "G" -> " [ G " + target.not().text() + " ]";
            default -> " [ F " + target.text() + " ]";
        };
        StateSpace space = new StateSpace(model, target.infix("|", stay.not()));
        if (space.isFaulty()) {
            return new Question(
                    operator + (model.isChain() ? "" : generator.pick("min", "max")) + "=?" + path, null, null, null);
        }
        Oracle oracle = new Oracle(space, target);
        Function<Boolean, List<Exact>> values =
                maximise -> values(oracle, form, maximise).subList(0, space.initialCount());
        return !form.equals("T") && generator.chance(4)
                ? threshold(generator, operator, path, values)
                : query(generator, model, operator, path, values);
    }

    private static List<Exact> values(Oracle oracle, String form, boolean maximise) {
        return switch (form) {
            case "R" -> oracle.rewards(maximise, StateSpace.Move::reward);
            case "T" -> oracle.rewards(maximise, move -> BigFraction.ONE);
            case "G" ->
                oracle.probabilities(!maximise).stream()
                        .map(escape -> new Exact(BigFraction.ONE.subtract(escape.fraction())))
                        .toList();
            default -> oracle.probabilities(maximise);
        };
    }

    private static Question query(
            Generator generator, Model model, String operator, String path, Function<Boolean, List<Exact>> values) {
        if (!model.isChain() && operator.equals("P") && generator.chance(6)) {
            return new Question(
                    "P=?" + path, Collections.min(values.apply(false)), Collections.max(values.apply(true)), null);
        }
        boolean maximise = generator.chance(2);
        String text = operator + (model.isChain() ? "" : maximise ? "max" : "min") + "=?" + path;
        List<Exact> initial = new ArrayList<>(values.apply(maximise));
        initial.sort(Comparator.naturalOrder());
        Exact least = initial.get(0);
        Exact greatest = initial.get(initial.size() - 1);
        return switch (generator.between(0, initial.size() > 1 ? 2 : 9)) {
            case 0 -> new Question("filter(min, " + text + ", \"init\")", least, least, null);
            case 1 -> new Question("filter(max, " + text + ", \"init\")", greatest, greatest, null);
            default -> new Question(text, least, greatest, null);
        };
    }

    /** A threshold must hold in every initial state and under every scheduler. */
    private static Question threshold(
            Generator generator, String operator, String path, Function<Boolean, List<Exact>> values) {
        String relation = generator.pick("<", "<=", ">=", ">");
        Exact worst =
                relation.startsWith("<") ? Collections.max(values.apply(true)) : Collections.min(values.apply(false));
        Exact bound = new Exact(
                generator.chance(2)
                        ? BigFraction.of(generator.between(0, 1))
                        : BigFraction.of(generator.between(1, operator.equals("P") ? 9 : 90), 10));
        if (!worst.isInfinite() && worst.toString().length() < 18 && generator.chance(4)) {
            bound = worst;
        }
        int sign = worst.compareTo(bound);
        boolean holds = sign == 0 ? relation.endsWith("=") : (sign < 0) == relation.startsWith("<");
        return new Question(operator + relation + "(" + bound + ")" + path, worst, worst, holds);
    }
}
