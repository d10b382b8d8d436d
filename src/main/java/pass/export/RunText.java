package pass.export;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import pass.explain.Run;
import pass.model.Program;
import pass.model.Step;
import pass.model.Valuation;
import pass.model.Variable;

/** The steps of runs as lines in columns: number, action, commands, probability, and the values that change. */
final class RunText {
    private static final int STEPS_AT_EACH_END = 6;
    /** Fewer steps are sooner read than a note that they were left out. */
    private static final int FEWEST_OMITTED = 3;

    private static final int WIDEST_PADDING = 32;

    private final List<Variable> variables;
    private final CommandNames names;

    RunText(Program program) {
        variables = program.variables();
        names = new CommandNames(program);
    }

    String state(Valuation state) {
        return values(variables, state);
    }

    /** What one of the runs shares with the first, at its start and at its end, is not shown again. */
    List<String> lines(List<Run> runs, int index) {
        Run run = runs.get(index);
        Run first = runs.get(0);
        int from = 0;
        int to = run.length();
        int common = index == 0 ? 0 : Math.min(run.length(), first.length());
        while (from < common && isSame(run, from, first, from)) {
            from++;
        }
        while (run.length() - to < common - from
                && isSame(run, to - 1, first, first.length() - (run.length() - to) - 1)) {
            to--;
        }
        from = from < FEWEST_OMITTED ? 0 : from;
        to = run.length() - to < FEWEST_OMITTED ? run.length() : to;
        boolean isLong = to - from >= 2 * STEPS_AT_EACH_END + FEWEST_OMITTED;
        List<List<String>> rows = new ArrayList<>();
        if (from > 0) {
            rows.add(List.of("...", "the first " + from + " steps of run 1"));
        }
        for (int step = from; step < to; step++) {
            if (isLong && step == from + STEPS_AT_EACH_END) {
                int resumed = to - STEPS_AT_EACH_END;
                rows.add(List.of("...", resumed - step + " steps, which leave " + changes(run, step, resumed)));
                step = resumed;
            }
            rows.add(row(run, step));
        }
        if (to < run.length()) {
            rows.add(List.of("...", "the last " + (run.length() - to) + " steps of run 1"));
        }
        return aligned(rows);
    }

    /** Whether two steps are the same branches, and read the same. */
    private boolean isSame(Run run, int step, Run other, int otherStep) {
        return row(run, step).subList(1, 5).equals(row(other, otherStep).subList(1, 5));
    }

    private List<String> row(Run run, int index) {
        Run.Transition transition = run.transitions().get(index);
        Step step = transition.step();
        String commands = step.picks().stream()
                .map(pick -> names.command(pick.command()))
                .map(command -> command.module() + ":" + names.line(command))
                .collect(joining(" "));
        return List.of(
                Integer.toString(index + 1),
                "[" + step.action() + "]",
                commands.isEmpty() ? "(deadlock)" : commands,
                "p=" + Decimals.nearest(transition.probability().lower().approximate(), 4),
                changes(run, index, index + 1));
    }

    private String changes(Run run, int from, int to) {
        List<Variable> changed = changed(variables, run.state(from), run.state(to));
        return changed.isEmpty() ? "no change" : values(changed, run.state(to));
    }

    static List<Variable> changed(List<Variable> variables, Valuation before, Valuation after) {
        return variables.stream()
                .filter(variable -> !before.get(variable).equals(after.get(variable)))
                .toList();
    }

    private static String values(List<Variable> shown, Valuation state) {
        return shown.stream()
                .map(variable -> variable + "=" + variable.show(state.get(variable)))
                .collect(joining(", "));
    }

    /** The first column is set to the right, and a row's last field is not padded. */
    private static List<String> aligned(List<List<String>> rows) {
        int[] widths = {3, 0, 0, 0};
        for (List<String> row : rows) {
            for (int i = 0; i < row.size() - 1; i++) {
                widths[i] =
                        Math.max(widths[i], Math.min(WIDEST_PADDING, row.get(i).length()));
            }
        }
        List<String> lines = new ArrayList<>();
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder();
            for (int i = 0; i < row.size() - 1; i++) {
                String padding = " ".repeat(Math.max(0, widths[i] - row.get(i).length()));
                line.append(i == 0 ? padding + row.get(i) : row.get(i) + padding)
                        .append("  ");
            }
            lines.add(line + row.get(row.size() - 1));
        }
        return lines;
    }
}
