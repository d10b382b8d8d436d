package pass.ltl;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;

/** A path formula as text, and by the textbook's definitions in terms of atoms, not, and, next and until. */
record Sentence(String text, Core core) {
    static final Core TRUE = new Core('t', List.of());

    /** The operator is one of {@code ! & X U}, {@code t} for true, or an atom: {@code a}, {@code b} or {@code @}. */
    record Core(char op, List<Core> args) {
        Core arg(int index) {
            return args.get(index);
        }

        Core not() {
            return op == '!' ? arg(0) : new Core('!', List.of(this));
        }

        Core and(Core other) {
            return new Core('&', List.of(this, other));
        }

        Core or(Core other) {
            return not().and(other.not()).not();
        }

        Core next() {
            return new Core('X', List.of(this));
        }

        /** {@code to} is negative for no end. */
        Core until(Core goal, int from, int to) {
            if (from == 0 && to <= 0) {
                return to == 0 ? goal : new Core('U', List.of(this, goal));
            }
            Core later = and(until(goal, Math.max(0, from - 1), to - 1).next());
            return from > 0 ? later : goal.or(later);
        }

        /** Given the truth of the atoms and of the temporal parts. */
        boolean holds(Predicate<Core> leaves) {
            return switch (op) {
                case 't' -> true;
                case '!' -> !arg(0).holds(leaves);
                case '&' -> arg(0).holds(leaves) && arg(1).holds(leaves);
                default -> leaves.test(this);
            };
        }

        /** The innermost first. */
        List<Core> temporalParts() {
            Set<Core> parts = new LinkedHashSet<>();
            args.forEach(arg -> parts.addAll(arg.temporalParts()));
            if (op == 'X' || op == 'U') {
                parts.add(this);
            }
            return List.copyOf(parts);
        }
    }

    static Sentence random(Random random, int leastParts, int mostParts, boolean withBounds) {
        while (true) {
            Sentence sentence = grow(random, 4, withBounds);
            int parts = sentence.core.temporalParts().size();
            if (leastParts <= parts && parts <= mostParts) {
                return sentence;
            }
        }
    }

    static Sentence literal(Random random) {
        char atom = "aabb@".charAt(random.nextInt(5));
        Sentence sentence = new Sentence(atom == '@' ? "@go" : "\"" + atom + "\"", new Core(atom, List.of()));
        return random.nextBoolean() ? sentence : sentence.not();
    }

    Sentence not() {
        return new Sentence("(!" + text + ")", core.not());
    }

    private static Sentence grow(Random random, int depth, boolean withBounds) {
        if (depth == 0 || random.nextInt(6) == 0) {
            return random.nextInt(25) == 0 ? new Sentence("true", TRUE) : literal(random);
        }
        Sentence first = grow(random, depth - 1, withBounds);
        Sentence second = grow(random, depth - 1, withBounds);
        Core a = first.core;
        Core b = second.core;
        boolean isBounded = withBounds && random.nextInt(4) == 0;
        int from = isBounded ? random.nextInt(3) : 0;
        int to = isBounded && random.nextInt(3) > 0 ? from + random.nextInt(3) : -1;
        String bound = !isBounded ? " " : to < 0 ? ">=" + from + " " : "[" + from + "," + to + "] ";
        String left = "(" + first.text;
        String right = second.text + ")";
        return switch (random.nextInt(16)) {
            case 14 ->
                new Sentence(
                        "(G F " + right,
                        TRUE.until(TRUE.until(b, 0, -1).not(), 0, -1).not());
            case 15 ->
                new Sentence(
                        "(F G " + right, TRUE.until(TRUE.until(b.not(), 0, -1).not(), 0, -1));
            case 0 -> second.not();
            case 1, 2 -> new Sentence(left + " & " + right, a.and(b));
            case 3 -> new Sentence(left + " | " + right, a.or(b));
            case 4 -> new Sentence(left + " <=> " + right, a.and(b).or(a.not().and(b.not())));
            case 5 -> new Sentence("(X " + right, b.next());
            case 6, 7 -> new Sentence("(F" + bound + right, TRUE.until(b, from, to));
            case 8, 9, 10 ->
                new Sentence("(G" + bound + right, TRUE.until(b.not(), from, to).not());
            case 11 -> new Sentence(left + " U" + bound + right, a.until(b, from, to));
            case 12 ->
                new Sentence(
                        left + " R" + bound + right,
                        a.not().until(b.not(), from, to).not());
            default ->
                new Sentence(
                        left + " W" + bound + right,
                        a.and(b.not()).until(a.not().and(b.not()), from, to).not());
        };
    }
}
