package pass.syntax;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import pass.model.Checks;
import pass.model.Command;
import pass.model.Complaint;
import pass.model.Expr;
import pass.model.Exprs;
import pass.model.Formula;
import pass.model.InputException;
import pass.model.Op;
import pass.model.Span;
import pass.model.Variable;

/** The assignments of one branch. {@code (a[i]'=v)} assigns each element that i can select: v if it does, or itself. */
final class Update {
    /** The variable takes the value where the condition holds. */
    private record Write(Expr condition, Expr value, Span span) {}

    private final String module;
    private final Map<String, String> owners;
    private final Limits limits;
    private final Map<Variable, List<Write>> writes = new LinkedHashMap<>();
    /** For the indices out of bounds, each on some variable that its assignment could write. */
    private final Map<Variable, List<Write>> faults = new LinkedHashMap<>();

    /** {@code owners} has the module of each variable that is not global. */
    Update(String module, Map<String, String> owners, Limits limits) {
        this.module = module;
        this.owners = owners;
        this.limits = limits;
    }

    void add(Document.Assignment assignment, Loops.Turn turn) {
        Lowering place = turn.place();
        Span span = assignment.span();
        Node.Name name = (Node.Name) assignment.target().base();
        Document.Definition definition = place.symbols.definition(place.scope.rename(name.text()));
        if (place.scope.lookUp(name.text()) == null
                && (definition instanceof Document.Named || definition instanceof Document.Constant)) {
            throw notAVariable(name, place);
        }
        List<Selection.Target> targets = new Selection(assignment.target(), place).targets();
        Value first = targets.get(0).part();
        Variable carrier = variables(first, name, place).get(0);
        List<Expr> values =
                place.symbols.draws.allowed(true, () -> Contents.of(assignment.value(), first, place, "the new value"));
        for (Selection.Target target : targets) {
            Expr condition = Exprs.and(turn.condition(), target.condition());
            if (target.isFault()) {
                Expr fault = target.part().scalars().get(0).expr();
                note(faults, carrier, new Write(condition, Complaint.spoil(carrier, fault), span));
                listOf(writes, carrier);
            } else {
                List<Variable> variables = variables(target.part(), name, place);
                limits.work(variables.size() - 1L, span);
                for (int i = 0; i < variables.size(); i++) {
                    note(writes, variables.get(i), new Write(condition, values.get(i), span));
                }
            }
        }
    }

    private List<Variable> variables(Value part, Node.Name name, Lowering place) {
        List<Variable> variables = new ArrayList<>();
        for (Value.Scalar scalar : part.scalars()) {
            if (!(scalar.formula() instanceof Formula.Atom atom && atom.expr() instanceof Variable variable)) {
                throw notAVariable(name, place);
            }
            String owner = owners.getOrDefault(variable.name(), module);
            if (!owner.equals(module)) {
                throw new InputException(
                        name.span(),
                        "the module '" + module + "' cannot write '" + variable + "', which belongs to '" + owner + "'",
                        "hint: a variable that several modules write is declared with 'global'");
            }
            variables.add(variable);
        }
        if (variables.isEmpty()) {
            throw notAVariable(name, place);
        }
        return variables;
    }

    private static InputException notAVariable(Node.Name name, Lowering place) {
        return new InputException(
                name.span(), "'" + place.scope.rename(name.text()) + "' is not a variable, so it cannot be assigned");
    }

    private static void note(Map<Variable, List<Write>> all, Variable variable, Write write) {
        if (!write.condition().equals(Exprs.FALSE)) {
            listOf(all, variable).add(write);
        }
    }

    private static List<Write> listOf(Map<Variable, List<Write>> all, Variable variable) {
        List<Write> list = all.get(variable);
        if (list == null) {
            list = new ArrayList<>(1);
            all.put(variable, list);
        }
        return list;
    }

    /** One for each variable, valid where the guard holds. */
    List<Command.Assignment> assignments(Expr guard) {
        List<Command.Assignment> assignments = new ArrayList<>();
        for (Map.Entry<Variable, List<Write>> entry : writes.entrySet()) {
            Variable variable = entry.getKey();
            Expr value = merge(variable, entry.getValue());
            Span span =
                    entry.getValue().isEmpty() ? null : entry.getValue().get(0).span();
            for (Write fault : faults.getOrDefault(variable, List.of())) {
                value = conditional(fault, fault.value(), value);
                span = span == null ? fault.span() : span;
            }
            if (span != null) {
                value = Exprs.widen(Checks.discharge(value, guard), variable.type());
                assignments.add(new Command.Assignment(variable, value, span));
            }
        }
        return List.copyOf(assignments);
    }

    private Expr merge(Variable variable, List<Write> all) {
        Expr value = variable;
        Expr isTaken = Exprs.FALSE;
        for (Write write : all) {
            Expr written = write.value();
            if (!isTaken.equals(Exprs.FALSE)) {
                String problem = "'" + variable + "' is assigned twice in one update";
                if (isTaken.equals(Exprs.TRUE) && write.condition().equals(Exprs.TRUE)) {
                    throw new InputException(write.span(), problem);
                }
                Expr clash = Complaint.spoil(variable, new Complaint(write.span(), problem).about(Exprs.of(0)));
                written = limits.build(Op.ITE, List.of(isTaken, clash, written), write.span());
            }
            value = conditional(write, written, value);
            isTaken = isTaken.equals(Exprs.FALSE)
                    ? write.condition()
                    : limits.build(Op.OR, List.of(isTaken, write.condition()), write.span());
        }
        return value;
    }

    private Expr conditional(Write write, Expr then, Expr otherwise) {
        return write.condition().equals(Exprs.TRUE)
                ? then
                : limits.build(Op.ITE, List.of(write.condition(), then, otherwise), write.span());
    }
}
