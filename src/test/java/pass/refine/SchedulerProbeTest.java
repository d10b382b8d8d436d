package pass.refine;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import pass.check.Answer;
import pass.check.Checker;
import pass.check.Listener;
import pass.check.Settings;
import pass.model.Bounds;
import pass.model.Budget;
import pass.syntax.Inputs;
import pass.syntax.Instance;
import pass.syntax.Source;

class SchedulerProbeTest {
    /** Workers that each get done with a chance of 1/2 a try, and give up with a chance of {@code risk}. */
    private static Answer check(int workers, String risk, String more, String property) {
        String text = """
                mdp
                module worker[i in 1..%d]
                  s : [0..2];
                  [] s=0 -> 0.5 : (s'=1) + %s : (s'=2) + 0.5-%s : true;
                endmodule
                formula done = sum(i in 1..%d : worker[i].s=1 ? 1 : 0);
                %s %s
                """.formatted(workers, risk, risk, workers, more, property);
        Instance instance =
                Inputs.parse(List.of(new Source("workers", text)), List.of()).instantiate(Map.of());
        return new Checker(instance.program(), Settings.DEFAULT, Listener.SILENT)
                .check(instance.properties().get(0), Budget.unlimited());
    }

    @Test
    void oneSchedulerSettlesACertaintyAmongATrillionStates() {
        Answer.Value value = assertInstanceOf(Answer.Value.class, check(40, "0", "", "Pmax=? [ F done=40 ]"));
        assertEquals(Bounds.exactly(1), value.bounds());
    }

    @Test
    void aValueBelowOneTakesTheWholeModel() {
        Answer.Value value = assertInstanceOf(Answer.Value.class, check(12, "0.5", "", "Pmax=? [ F done=12 ]"));
        assertTrue(value.bounds().lower() <= 1.0 / 4096
                && 1.0 / 4096 <= value.bounds().upper()
                && value.shortfall() == null);
    }

    @Test
    void aFaultThatOnlyAnotherSchedulerMeetsIsStillReported() {
        String faulty = "module last n : [0..0]; [] done=18 & worker[1].s=0 -> (n'=n+1); endmodule";
        Answer.Failure failure = assertInstanceOf(Answer.Failure.class, check(19, "0", faulty, "Pmax=? [ F done=19 ]"));
        assertTrue(failure.message().contains("range"), failure.message());
    }
}
