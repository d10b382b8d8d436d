package pass.smt;

/** Where interpolants come from. The same solver answers every other linear question. */
public enum Interpolator {
    SMT_INTERPOL(Backend.SMT_INTERPOL),
    MATH_SAT(Backend.MATH_SAT),
    /** SMTInterpol over the reals, or over the integers for a path that only they rule out. */
    CSI_SAT(Backend.SMT_INTERPOL);

    private final Backend backend;

    Interpolator(Backend backend) {
        this.backend = backend;
    }

    Backend backend() {
        return backend;
    }
}
