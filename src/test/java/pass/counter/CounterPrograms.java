package pass.counter;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Random programs with a few phases and one counter, and near misses that break a method's conditions. */
final class CounterPrograms {
    enum Shape {
        /** The counter only rises, or only falls, but for resets. */
        ONE_WAY,
        TWO_WAY,
        /** One way, up to a bound that init leaves open. */
        FAMILY,
        /** Two ways, with no upper end. */
        OPEN
    }

    private final Random random;
    private final Shape shape;
    private final int phases;
    private final int length;
    private final int direction;
    private final boolean hasChoices;
    private final List<String> commands = new ArrayList<>();
    private final String property;
    private final String reward;
    private final int start;

    CounterPrograms(Shape shape, long seed) {
        this.shape = shape;
        random = new Random(seed * 7919);
        random.nextLong();
        phases = 1 + random.nextInt(3);
        length = shape == Shape.FAMILY ? 150 + random.nextInt(100) : 2500 + random.nextInt(1500);
        direction = shape == Shape.ONE_WAY && random.nextBoolean() ? -1 : 1;
        hasChoices = random.nextBoolean();
        start = shape == Shape.OPEN
                ? 1 + random.nextInt(5)
                : shape == Shape.TWO_WAY ? length / 3 : direction > 0 ? 1 : length - 1;
        for (int phase = 0; phase < phases; phase++) {
            for (int move = 0; move < (hasChoices ? 1 + random.nextInt(2) : 1); move++) {
                commands.add(command(phase));
            }
        }
        reward = pick("1", "x", "2*x+1", "(p=0 ? 3 : 0)");
        String best = hasChoices ? pick("min", "max") : "";
        String query = shape == Shape.OPEN
                ? pick("P" + best + "=? [ F x<=0 ]", "P" + best + "=? [ G x>0 ]", "R" + best + "=? [ F x<=0 | lost ]")
                : pick(
                        "P" + best + "=? [ F lost ]",
                        "P" + best + "=? [ G !lost ]",
                        "P" + best + "=? [ F x>=n & p=0 ]",
                        "R" + best + "=? [ F x<=0 | x>=n | lost ]");
        property = shape == Shape.FAMILY ? "filter(" + pick("min", "max") + ", " + query + ", \"init\")" : query;
    }

    /** If {@code isCapped}, an open counter gets an upper end, far out, where runs stop. */
    String text(boolean isCapped) {
        boolean isOpen = shape == Shape.OPEN && !isCapped;
        return (hasChoices ? "mdp\n" : "dtmc\n")
                + (shape == Shape.FAMILY ? "" : "const int n = " + length + ";\n")
                + "formula running = !lost & x>0" + (isOpen ? "" : " & x<n") + ";\n"
                + "module m\n p : [0..2]; lost : bool; y : [0..40];\n"
                + (isOpen ? " x : int;\n" : " x : [-9.." + (length + 9) + "];\n")
                + (shape == Shape.FAMILY ? " n : [5.." + length + "];\n" : "")
                + String.join("", commands)
                + "endmodule\ninit p=0 & !lost & y=0 & x=" + start + " endinit\n"
                + "rewards running : " + reward + "; endrewards\n"
                + property + "\n";
    }

    private String command(int phase) {
        String guard = " [] running & p=" + phase;
        String updates = updates();
        return switch (shape == Shape.OPEN ? 9 : random.nextInt(24)) {
            case 0 -> guard + " & mod(x,3)=0 -> " + updates + guard + " & mod(x,3)>0 -> " + updates();
            case 1 -> guard + " & y<40 -> (y'=y+1);\n" + guard + " & y=40 -> " + updates;
            case 2 -> guard + " & x<100 -> " + updates + guard + " & x>=100 -> " + updates();
            case 3 -> guard + " -> 1/(x+9) : (lost'=true) + 1-1/(x+9) : (x'=x+" + direction + ");\n";
            default -> guard + " -> " + updates;
        };
    }

    private String updates() {
        int risk = shape == Shape.OPEN ? (random.nextInt(4) == 0 ? 100 : 0) : random.nextInt(3);
        int reset = shape != Shape.OPEN && random.nextInt(4) == 0 ? 1 : 0;
        int first = 1000 * (1 + random.nextInt(9));
        return "%d/10000 : (lost'=true) + %d/10000 : (x'=%d) + %d/10000 : %s + %d/10000 : %s;\n"
                .formatted(risk, reset, start, first, move(1), 10000 - risk - reset - first, move(-1));
    }

    private String move(int side) {
        boolean goesBothWays = shape == Shape.TWO_WAY || shape == Shape.OPEN;
        int step = goesBothWays
                ? side * Integer.parseInt(pick("1", "1", "2"))
                : direction * (random.nextInt(2) + (side > 0 ? 1 : 0));
        return "(x'=x+" + step + ") & (p'=" + random.nextInt(phases) + ")";
    }

    private String pick(String... options) {
        return options[random.nextInt(options.length)];
    }
}
