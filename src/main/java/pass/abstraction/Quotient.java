package pass.abstraction;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import pass.model.Command.Assignment;
import pass.model.Definedness;
import pass.model.Expr;
import pass.model.Exprs;
import pass.model.Linear;
import pass.model.Op;
import pass.model.Program;
import pass.model.Query;
import pass.model.Type;
import pass.model.Variable;

/**
 * The part of a problem that needs no solver, as a finite program. Its variables are the exact ones and one for each
 * term, which holds the term's cell. It reads those, but leaves it to {@link AbstractMove} to change them.
 */
final class Quotient {
    /** Stands for a fault in what predicates replace. */
    private static final Expr UNDEFINED = Exprs.apply(Op.MOD, Exprs.of(0), Exprs.of(0));

    private final Precision precision;
    private final Map<Expr, Variable> cells = new LinkedHashMap<>();
    private final Program program;
    private final Query query;

    Quotient(Problem problem, Precision precision) {
        this.precision = precision;
        precision
                .terms()
                .forEach((term, partition) -> cells.put(
                        term,
                        Variable.bounded("#" + cells.size(), 0, partition.cuts().size())));
        Program source = problem.program();
        List<Variable> variables = new ArrayList<>(source.variables());
        variables.retainAll(precision.exact());
        variables.addAll(cells.values());
        Rewriting rewriting = rewriting(precision.exact(), this::read);
        program = new Program(
                source.kind(),
                variables,
                rewriting.synchronisations(source),
                new Program.Condition(Exprs.TRUE, source.init().span()),
                Map.of(),
                List.of(),
                List.of(),
                rewriting.invariants(source),
                source.players());
        query = rewriting.query(problem.query());
    }

    /** The predicates without which a precision has no quotient. */
    static Set<Predicate> predicatesNeeded(Problem problem, Set<Variable> exact) {
        Set<Predicate> needed = new LinkedHashSet<>();
        Rewriting rewriting = rewriting(exact, predicate -> {
            needed.add(predicate);
            return predicate.toExpr();
        });
        rewriting.synchronisations(problem.program());
        rewriting.invariants(problem.program());
        rewriting.query(problem.query());
        needed.addAll(VaryingRewards.predicatesNeeded(problem, exact));
        return needed;
    }

    /** Whether the quotient carries an assignment out itself. */
    static boolean computes(Variable variable, Expr value, Set<Variable> exact) {
        return exact.contains(variable)
                && (!ExactVariables.isEnumerable(variable) || exact.containsAll(value.variables()));
    }

    Program program() {
        return program;
    }

    Query query() {
        return query;
    }

    /** The variable that holds a term's cell. */
    Variable cell(Expr term) {
        return Objects.requireNonNull(cells.get(term));
    }

    private Expr read(Predicate predicate) {
        int cell = precision.partition(predicate.term()).indexOf(predicate.cut());
        if (cell < 0) {
            throw new IllegalStateException("the precision lacks " + predicate);
        }
        return Exprs.le(cell(predicate.term()), Exprs.of(cell));
    }

    private static Rewriting rewriting(Set<Variable> exact, Function<Predicate, Expr> read) {
        UnaryOperator<Expr> onExpr = expr -> exact.containsAll(expr.variables())
                ? expr
                : where(Atoms.rewrite(Definedness.of(expr), exact, read), Atoms.rewrite(expr, exact, read));
        return new Rewriting(
                onExpr,
                assignment -> computes(assignment.variable(), assignment.value(), exact)
                        ? List.of(new Assignment(
                                assignment.variable(), onExpr.apply(assignment.value()), assignment.span()))
                        : List.of(),
                value -> where(
                        Atoms.rewrite(Definedness.of(value), exact, read),
                        VaryingRewards.varies(value, exact)
                                ? Exprs.of(0)
                                : Atoms.rewrite(Linear.of(value).toExpr(), exact, read)));
    }

    private static Expr where(Expr isDefined, Expr value) {
        return Exprs.ite(isDefined, value, value.type() == Type.BOOL ? Exprs.eq(UNDEFINED, Exprs.of(0)) : UNDEFINED);
    }
}
