package pass.cli;

import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import pass.export.Decimals;
import pass.model.Program;
import pass.model.Type;
import pass.model.Variable;
import pass.simulate.Traces;

/** Runs for a person: the first state in full, and then a line for each step with what it changed. */
final class TraceText implements TraceOutput {
    private static final int DIGITS = 6;

    private final Terminal terminal;
    private final List<Variable> variables;
    /** Of the step, the time, the action and the changes. */
    private final String layout;

    private List<String> previous = List.of();

    TraceText(Program program, Terminal terminal) {
        this.terminal = terminal;
        variables = program.variables();
        int width = "action".length();
        for (Program.Synchronisation synchronisation : program.synchronisations()) {
            width = Math.max(width, synchronisation.action().length());
        }
        layout = "%1$6s  " + (program.kind() == Program.Kind.CTMC ? "%2$-11s  " : "") + "%3$-" + width + "s  %4$s";
    }

    @Override
    public boolean add(long run, Traces.Entry entry) {
        if (entry.step() == 0) {
            terminal.print((run == 1 ? "" : "\n") + "Run " + run);
            terminal.print(String.format(Locale.ROOT, layout, "step", "time", "action", "changes"));
        }
        StringJoiner changes = new StringJoiner(", ").setEmptyValue(entry.isStuck() ? "none, for ever" : "none");
        for (int i = 0; i < variables.size(); i++) {
            String value = entry.values().get(i);
            if (entry.step() == 0 || !value.equals(previous.get(i))) {
                boolean isReal = variables.get(i).type() == Type.REAL;
                changes.add(variables.get(i) + "="
                        + (isReal ? Decimals.nearest(Double.parseDouble(value), DIGITS) : value));
            }
        }
        previous = entry.values();
        terminal.print(String.format(
                Locale.ROOT, layout, entry.step(), Decimals.nearest(entry.time(), DIGITS), entry.action(), changes));
        return !entry.isStuck() && !isLost();
    }

    @Override
    public boolean isLost() {
        return terminal.hasLostOutput();
    }
}
