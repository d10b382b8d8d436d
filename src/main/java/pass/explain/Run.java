package pass.explain;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import pass.model.Command;
import pass.model.Program;
import pass.model.Real;
import pass.model.Step;
import pass.model.Valuation;

/**
 * A path of the whole program, as the interpreter took it.
 *
 * @param probability rounded down
 * @param reward what it collects, if the property asks for a reward and the model is no CTMC
 */
public record Run(
        Valuation start,
        List<Transition> transitions,
        BigDecimal probability,
        @Nullable Real reward) {
    /** A step, its probability once the scheduler has picked its move, and the state after it. */
    public record Transition(Step step, Real probability, Valuation target) {}

    /** The state after so many steps. */
    public Valuation state(int steps) {
        return steps == 0 ? start : transitions.get(steps - 1).target();
    }

    /** Without the commands of monitors, which have the highest ids. Their own steps are a deadlock's. */
    Run within(Program program) {
        int lastId = program.commands().stream().mapToInt(Command::id).max().orElse(-1);
        List<Transition> own = new ArrayList<>();
        for (Transition transition : transitions) {
            List<Step.Pick> picks = transition.step().picks().stream()
                    .filter(pick -> pick.command() <= lastId)
                    .toList();
            Step step = new Step(picks.isEmpty() ? "" : transition.step().action(), picks);
            own.add(new Transition(step, transition.probability(), transition.target()));
        }
        return new Run(start, own, probability, reward);
    }

    public int length() {
        return transitions.size();
    }
}
