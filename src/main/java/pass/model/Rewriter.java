package pass.model;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import pass.model.Command.Assignment;
import pass.model.Command.Branch;
import pass.model.Program.Synchronisation;

/** Copies of programs and commands with some pieces changed. */
final class Rewriter {
    private Rewriter() {}

    static Program withParts(Program program, UnaryOperator<List<Command>> change) {
        List<Synchronisation> synchronisations = new ArrayList<>();
        for (Synchronisation synchronisation : program.synchronisations()) {
            List<List<Command>> parts = new ArrayList<>(synchronisation.parts());
            parts.replaceAll(change);
            synchronisations.add(new Synchronisation(synchronisation.action(), parts));
        }
        return new Program(
                program.kind(),
                program.variables(),
                synchronisations,
                program.init(),
                program.labels(),
                program.rewards(),
                program.predicates(),
                program.invariants(),
                program.players());
    }

    /** Changes each command once, however many synchronisations it is in. */
    static Program withCommands(Program program, UnaryOperator<Command> change) {
        IdentityHashMap<Command, Command> changed = new IdentityHashMap<>();
        return withParts(program, part -> {
            List<Command> commands = new ArrayList<>();
            for (Command command : part) {
                commands.add(changed.computeIfAbsent(command, change));
            }
            return commands;
        });
    }

    static Command with(Command command, Expr guard, List<Branch> branches) {
        return new Command(command.id(), command.module(), command.action(), guard, branches, command.span());
    }

    /** The branches without their assignments to some variables. */
    static List<Branch> without(List<Branch> branches, Set<Variable> dropped) {
        List<Branch> result = new ArrayList<>();
        for (Branch branch : branches) {
            List<Assignment> assignments = new ArrayList<>();
            for (Assignment assignment : branch.assignments()) {
                if (!dropped.contains(assignment.variable())) {
                    assignments.add(assignment);
                }
            }
            result.add(new Branch(branch.weight(), assignments, branch.span()));
        }
        return result;
    }
}
