package pass.smt;

import java.util.Timer;
import java.util.TimerTask;
import org.sosy_lab.common.ShutdownManager;
import org.sosy_lab.common.configuration.Configuration;
import org.sosy_lab.common.configuration.InvalidConfigurationException;
import org.sosy_lab.common.log.LogManager;
import org.sosy_lab.java_smt.SolverContextFactory;
import org.sosy_lab.java_smt.SolverContextFactory.Solvers;
import org.sosy_lab.java_smt.api.ProverEnvironment;
import org.sosy_lab.java_smt.api.SolverContext;
import org.sosy_lab.java_smt.api.SolverContext.ProverOptions;
import org.sosy_lab.java_smt.api.SolverException;
import pass.model.Budget;
import pass.model.GaveUpException;

/** A running solver, which is stopped in mid-query when the budget is spent. */
final class Session implements AutoCloseable {
    private static final long POLL_MILLIS = 50;

    private final Budget budget;
    private final Timer watchdog = new Timer("solver watchdog", true);
    private final SolverContext context;
    private final ProverEnvironment prover;
    private final Encoder encoder;
    private final Decoder decoder;
    private boolean isBroken;

    interface Work<T> {
        T run() throws SolverException, InterruptedException;
    }

    Session(Budget budget) {
        this.budget = budget;
        ShutdownManager shutdown = ShutdownManager.create();
        try {
            context = SolverContextFactory.createSolverContext(
                    Configuration.defaultConfiguration(),
                    LogManager.createNullLogManager(),
                    shutdown.getNotifier(),
                    Solvers.SMTINTERPOL);
        } catch (InvalidConfigurationException e) {
            throw new IllegalStateException(e);
        }
        prover = context.newProverEnvironment(ProverOptions.GENERATE_MODELS);
        encoder = new Encoder(context.getFormulaManager());
        decoder = new Decoder(context.getFormulaManager(), encoder.symbols());
        TimerTask poll = new TimerTask() {
            @Override
            public void run() {
                if (budget.isSpent()) {
                    shutdown.requestShutdown(budget.reason());
                }
            }
        };
        watchdog.schedule(poll, POLL_MILLIS, POLL_MILLIS);
    }

    <T> T run(Work<T> work) {
        if (isBroken) {
            // Work that was cut short may have left constraints behind.
            throw new GaveUpException(budget.isSpent() ? budget.reason() : "the solver failed earlier");
        }
        isBroken = true;
        try {
            T result = work.run();
            isBroken = false;
            return result;
        } catch (InterruptedException e) {
            throw new GaveUpException(budget.reason());
        } catch (SolverException | UnsupportedOperationException e) {
            throw new GaveUpException("the solver gave up: " + e.getMessage());
        }
    }

    SolverContext context() {
        return context;
    }

    ProverEnvironment prover() {
        return prover;
    }

    Encoder encoder() {
        return encoder;
    }

    Decoder decoder() {
        return decoder;
    }

    @Override
    public void close() {
        watchdog.cancel();
        prover.close();
        context.close();
    }
}
