package pass.smt;

import org.sosy_lab.common.ShutdownNotifier;
import org.sosy_lab.common.configuration.Configuration;
import org.sosy_lab.common.configuration.InvalidConfigurationException;
import org.sosy_lab.common.log.LogManager;
import org.sosy_lab.java_smt.SolverContextFactory;
import org.sosy_lab.java_smt.SolverContextFactory.Solvers;
import org.sosy_lab.java_smt.api.SolverContext;
import pass.model.GaveUpException;

/** A solver behind JavaSMT. */
enum Backend {
    SMT_INTERPOL("SMTInterpol", "SMTInterpol is missing from the class path"),
    MATH_SAT(
            "MathSAT",
            "MathSAT is not installed, as its licence allows only research and evaluation."
                    + " On Linux, run this in the folder of pass to fetch it: ./mvnw -Pmathsat validate"),
    Z3("Z3", "non-linear arithmetic needs Z3, whose native library does not load on this machine");

    private final String title;
    private final String whenMissing;

    Backend(String title, String whenMissing) {
        this.title = title;
        this.whenMissing = whenMissing;
    }

    SolverContext open(ShutdownNotifier shutdown) {
        Solvers solver = this == Z3 ? Solvers.Z3 : this == MATH_SAT ? Solvers.MATHSAT5 : Solvers.SMTINTERPOL;
        try {
            return SolverContextFactory.createSolverContext(
                    Configuration.defaultConfiguration(), LogManager.createNullLogManager(), shutdown, solver);
        } catch (InvalidConfigurationException missingLibrary) {
            throw new GaveUpException(whenMissing);
        }
    }

    void requireInstalled() {
        open(ShutdownNotifier.createDummy()).close();
    }

    @Override
    public String toString() {
        return title;
    }
}
