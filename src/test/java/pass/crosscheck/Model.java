package pass.crosscheck;

import static java.util.stream.Collectors.joining;

import java.util.List;

/**
 * A small program. A state lists the values of its variables.
 *
 * @param init null where each variable has its own initial value
 * @param players their declarations, if it is a game
 */
record Model(
        boolean isChain,
        int modules,
        List<Var> vars,
        List<Rule> rules,
        Term init,
        List<Reward> rewards,
        List<String> players) {
    Model(boolean isChain, int modules, List<Var> vars, List<Rule> rules, Term init, List<Reward> rewards) {
        this(isChain, modules, vars, rules, init, rewards, List.of());
    }

    /** Probabilities are whole multiples of one over this. */
    static final int WHOLE = 60;

    enum Declared {
        BOOL,
        TIGHT,
        HUGE,
        UNBOUNDED,
        /** A real, which holds half of the state's entry. */
        HALVES
    }

    /** However it is declared, the variable stays from {@code low} to {@code high} unless the program is faulty. */
    record Var(int index, int module, Declared declared, int low, int high, int start) {
        String name() {
            return "v" + index;
        }

        Term term() {
            return new Term(declared == Declared.HALVES ? "(2 * " + name() + ")" : name(), state -> state.get(index));
        }

        /** The text that gives this variable a term's value. */
        String valueText(Term value) {
            return declared == Declared.HALVES ? value.text() + " / 2" : value.text();
        }

        String startText() {
            return declared == Declared.BOOL ? Boolean.toString(start != 0) : valueText(Term.of(start));
        }

        Term atStart() {
            return new Term("(" + name() + " = " + startText() + ")", state -> state.get(index) == start ? 1 : 0);
        }

        String typeText() {
            return switch (declared) {
                case BOOL -> "bool";
                case TIGHT -> "[" + low + ".." + high + "]";
                case HUGE -> "[" + low + "..1000000000]";
                case UNBOUNDED -> "int";
                case HALVES -> "double";
            };
        }
    }

    record Assignment(Var target, Term value) {}

    record Branch(Term weight, List<Assignment> assignments) {}

    /** A command. Its action is empty if it has none. */
    record Rule(int module, String action, Term guard, List<Branch> branches) {}

    /** The action is null for a reward on states. The amount counts halves. */
    record Reward(String action, Term guard, Term amount) {}

    boolean hasReals() {
        return vars.stream().anyMatch(var -> var.declared() == Declared.HALVES);
    }

    String text() {
        StringBuilder text = new StringBuilder(isChain ? "dtmc\n" : players.isEmpty() ? "mdp\n" : "smg\n");
        players.forEach(player -> text.append(player + "\n"));
        for (int module = 0; module < modules; module++) {
            text.append("module m" + module + "\n");
            for (Var var : vars) {
                if (var.module() == module) {
                    String start = init == null ? " init " + var.startText() : "";
                    text.append("  " + var.name() + " : " + var.typeText() + start + ";\n");
                }
            }
            for (Rule rule : rules) {
                if (rule.module() == module) {
                    text.append("  [" + rule.action() + "] " + rule.guard().text() + " -> "
                            + rule.branches().stream().map(Model::text).collect(joining(" + ")) + ";\n");
                }
            }
            text.append("endmodule\n");
        }
        if (init != null) {
            text.append("init " + init.text() + " endinit\n");
        }
        text.append("rewards\n");
        for (Reward reward : rewards) {
            text.append(reward.action() == null ? "  " : "  [" + reward.action() + "] ");
            text.append(reward.guard().text() + " : " + reward.amount().text() + "/2;\n");
        }
        return text + "endrewards\n";
    }

    private static String text(Branch branch) {
        String assignments = branch.assignments().stream()
                .map(it -> "(" + it.target().name() + "'=" + it.target().valueText(it.value()) + ")")
                .collect(joining(" & "));
        return branch.weight().text() + "/" + WHOLE + " : " + (assignments.isEmpty() ? "true" : assignments);
    }
}
