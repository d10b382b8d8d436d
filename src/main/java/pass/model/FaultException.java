package pass.model;

import java.util.Objects;

/** The model is faulty in some state. That is an error only if a run gets there: see {@link Interpreter#diagnose}. */
public final class FaultException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient Span span;
    private final String problem;

    public FaultException(Span span, String problem) {
        super(problem, null, false, false);
        this.span = span;
        this.problem = problem;
    }

    public static FaultException brokenInvariant(Span span) {
        return new FaultException(span, "the invariant does not hold");
    }

    /** The variable has a range. */
    public static FaultException outOfRange(Span span, Variable variable, String value) {
        Variable.Range range = Objects.requireNonNull(variable.range());
        return new FaultException(
                span,
                variable + " would become " + value + ", outside its range [" + range.low() + ".." + range.high()
                        + "]");
    }

    public static FaultException contested(Span span, Variable variable, Rational first, Rational second) {
        return new FaultException(
                span,
                "two synchronised commands write " + variable + " differently, as " + variable.show(first) + " and as "
                        + variable.show(second));
    }

    public Span span() {
        return span;
    }

    public String problem() {
        return problem;
    }
}
