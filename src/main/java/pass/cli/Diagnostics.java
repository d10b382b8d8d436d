package pass.cli;

import java.util.HashSet;
import java.util.Set;
import pass.check.Answer;

/** Logs the errors among the answers. An experiment may repeat one at every point, so there each kind is logged once. */
final class Diagnostics {
    private final Terminal terminal;
    private final Set<String> logged = new HashSet<>();

    Diagnostics(Terminal terminal) {
        this.terminal = terminal;
    }

    void log(Outcome outcome) {
        if (outcome.answer() instanceof Answer.Failure failure) {
            String prefix = outcome.point().prefix();
            if (prefix.isEmpty()) {
                terminal.log(failure.message());
            } else if (logged.add(
                    Words.kind(failure.message().lines().findFirst().orElse("")))) {
                terminal.log("At " + prefix.strip() + "\n" + failure.message());
            }
        }
    }
}
