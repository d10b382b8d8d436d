package pass.export;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import pass.explain.Explanation;
import pass.explain.Explanation.Breakers;
import pass.explain.Explanation.Evidence;
import pass.explain.Explanation.Likeliest;
import pass.explain.Explanation.Remark;
import pass.explain.Explanation.Shortest;
import pass.explain.Run;
import pass.explain.StrategyTable.Guarantee;
import pass.model.Bounds;
import pass.model.Direction;
import pass.model.Program;

/** Explanations for people. */
public final class ExplanationText {
    private static final int DIGITS = 6;
    private static final int MOST_DIGITS = 30;
    private static final String INDENT = "  ";

    private ExplanationText() {}

    /** The {@link #summary}, and below it the runs or states. */
    public static String of(Explanation explanation, Program program) {
        List<String> lines = new ArrayList<>(summary(explanation));
        RunText text = new RunText(program);
        if (explanation instanceof Likeliest likeliest && likeliest.total().upper() > 0) {
            lines.add((likeliest.isOneOfSeveral() ? "Start, one of several: " : "Start: ")
                    + text.state(likeliest.start()));
            List<Run> runs = isSettledAtOnce(likeliest) ? List.of() : likeliest.runs();
            for (int i = 0; i < runs.size(); i++) {
                Run run = runs.get(i);
                lines.add("Run " + (i + 1) + ": probability " + number(run.probability(), DIGITS) + ", " + steps(run)
                        + (run.reward() == null
                                ? ""
                                : ", reward "
                                        + Decimals.nearest(run.reward().lower().approximate(), DIGITS)));
                text.lines(runs, i).forEach(line -> lines.add(INDENT + line));
            }
        } else if (explanation instanceof Shortest shortest) {
            Run run = shortest.run();
            lines.add("Start: " + text.state(run.start()));
            text.lines(List.of(run), 0).forEach(line -> lines.add(INDENT + line));
            if (run.length() > 0) {
                lines.add("End: " + text.state(run.state(run.length())));
            }
        } else if (explanation instanceof Breakers breakers) {
            lines.addAll(breakers.states());
            if (breakers.count() > breakers.states().size()) {
                lines.add("... and " + (breakers.count() - breakers.states().size()) + " more");
            }
        }
        return String.join("\n" + INDENT, lines);
    }

    /** Whole sentences. */
    static List<String> summary(Explanation explanation) {
        if (explanation instanceof Likeliest likeliest) {
            Evidence evidence = likeliest.evidence();
            if (likeliest.total().upper() == 0) {
                return List.of(fate(likeliest));
            } else if (isSettledAtOnce(likeliest)) {
                return List.of(fate(likeliest), "That is certain from the start.");
            } else if (likeliest.runs().isEmpty()) {
                return List.of(
                        fate(likeliest),
                        "No run was found after which that is certain: such runs may be very long, or drift off for ever.");
            }
            String runs = evidence == null ? coverage(likeliest) : evidence(likeliest, evidence);
            return likeliest.isCut()
                    ? List.of(fate(likeliest), runs, "A run is shown up to the state in which that has become certain.")
                    : List.of(fate(likeliest), runs);
        } else if (explanation instanceof Shortest shortest) {
            return List.of("A shortest run " + (shortest.isOverall() ? "" : "from this start ") + "to "
                    + shortest.destination() + " has " + steps(shortest.run()) + ".");
        } else if (explanation instanceof Breakers breakers) {
            return List.of("It is false in " + (breakers.count() == 1 ? "this state." : breakers.count() + " states."));
        }
        return List.of(((Remark) explanation).text());
    }

    /** As in {@code at least 0.75 for sender, receiver}. */
    public static String of(Guarantee guarantee) {
        boolean isLower = guarantee.wish() == Direction.MAX;
        String who = guarantee.players().isEmpty() ? "" : " for " + String.join(", ", guarantee.players());
        return (isLower ? "at least " : "at most ") + Decimals.bound(guarantee.bound(), isLower) + who;
    }

    private static boolean isSettledAtOnce(Likeliest likeliest) {
        return !likeliest.runs().isEmpty() && likeliest.runs().get(0).length() == 0;
    }

    private static String fate(Likeliest likeliest) {
        String subject = switch (likeliest.scheduler()) {
            case NONE -> "A run ";
            case MINIMISING -> "Under the minimising scheduler, a run ";
            case MAXIMISING -> "Under the maximising scheduler, a run ";
            case SOME -> "Under the best moves that were found, a run ";
            case BOTH_SIDES -> "If both sides play their best, a run ";
        };
        String verb = switch (likeliest.fate()) {
            case REACHES -> "reaches the target";
            case MISSES -> "misses the target";
            case SATISFIES -> "satisfies the path formula";
            case VIOLATES -> "violates the path formula";
        };
        Bounds total = likeliest.total();
        return subject + verb + " with probability "
                + (isNarrow(total) ? Decimals.nearest(middle(total), DIGITS) : "in " + Decimals.interval(total, DIGITS))
                + ".";
    }

    private static String coverage(Likeliest likeliest) {
        int count = likeliest.runs().size();
        if (likeliest.isComplete()) {
            return (count == 1 ? "This is the only such run" : "These " + count + " are all such runs") + ".";
        }
        String share = "";
        if (isNarrow(likeliest.total()) && likeliest.total().lower() > 0) {
            BigDecimal percent = likeliest
                    .mass()
                    .movePointRight(2)
                    .divide(BigDecimal.valueOf(middle(likeliest.total())), MathContext.DECIMAL64);
            String rounded = number(percent, 3);
            share = rounded.equals("100")
                    ? ", nearly all of that"
                    : percent.doubleValue() < 0.01 ? ", under 0.01% of that" : ", " + rounded + "% of that";
        }
        return likeliest(count, likeliest.mass(), DIGITS) + share + ".";
    }

    private static String evidence(Likeliest likeliest, Evidence evidence) {
        BigDecimal allowed = evidence.allowed().toDecimal(new MathContext(MOST_DIGITS));
        int digits = DIGITS;
        while (digits < MOST_DIGITS && number(allowed, digits).equals(number(evidence.mass(), digits))) {
            digits++;
        }
        digits = digits == MOST_DIGITS ? DIGITS : digits;
        String limit = "The threshold allows " + (evidence.mayEqual() ? "at most " : "less than ")
                + number(allowed, digits) + ". ";
        String counted = likeliest(evidence.counted(), evidence.mass(), digits);
        int listed = likeliest.runs().size();
        return limit
                + counted
                + (evidence.suffices()
                        ? ", which refutes it"
                        : ", which is not enough: refuting it takes more runs than can be counted")
                + (listed == evidence.counted()
                        ? "."
                        : ". The " + listed + " listed here have " + number(likeliest.mass(), digits) + ".");
    }

    private static String likeliest(int count, BigDecimal mass, int digits) {
        return (count == 1 ? "The likeliest such run has " : "The " + count + " likeliest such runs have ")
                + number(mass, digits);
    }

    private static String steps(Run run) {
        return run.length() + (run.length() == 1 ? " step" : " steps");
    }

    private static boolean isNarrow(Bounds bounds) {
        return bounds.width() <= 4e-6 * bounds.upper();
    }

    private static double middle(Bounds bounds) {
        return (bounds.lower() + bounds.upper()) / 2;
    }

    private static String number(BigDecimal value, int digits) {
        return Decimals.text(value.round(new MathContext(digits, RoundingMode.HALF_EVEN)));
    }
}
