package pass.model;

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

    public Span span() {
        return span;
    }

    public String problem() {
        return problem;
    }
}
