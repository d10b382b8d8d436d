package pass.abstraction;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import pass.model.Command;
import pass.model.Command.Assignment;
import pass.model.Command.Branch;
import pass.model.Expr;
import pass.model.Program;
import pass.model.Program.Condition;
import pass.model.Program.Synchronisation;
import pass.model.Query;
import pass.model.Rewards;

/** Derives a program and a query of the same shape, with other expressions, assignments and rewards. */
record Rewriting(
        UnaryOperator<Expr> onExpr,
        Function<Assignment, List<Assignment>> onAssignment,
        UnaryOperator<Expr> onRewardValue) {

    List<Synchronisation> synchronisations(Program program) {
        Map<Integer, Command> commands = new HashMap<>();
        program.commands().forEach(command -> commands.put(command.id(), command(command)));
        List<Synchronisation> rewritten = new ArrayList<>();
        for (Synchronisation synchronisation : program.synchronisations()) {
            List<List<Command>> parts = synchronisation.parts().stream()
                    .map(part ->
                            part.stream().map(old -> commands.get(old.id())).toList())
                    .toList();
            rewritten.add(new Synchronisation(synchronisation.action(), parts));
        }
        return rewritten;
    }

    List<Condition> invariants(Program program) {
        return program.invariants().stream().map(this::condition).toList();
    }

    Condition condition(Condition condition) {
        return new Condition(onExpr.apply(condition.expr()), condition.span());
    }

    Query query(Query query) {
        Rewards rewards = query.rewards();
        return new Query(
                query.payoff(),
                query.direction(),
                onExpr.apply(query.stay()),
                onExpr.apply(query.goal()),
                rewards == null
                        ? null
                        : new Rewards(
                                rewards.name(),
                                rewards.items().stream().map(this::item).toList()),
                query.opponents(),
                query.span());
    }

    private Rewards.Item item(Rewards.Item item) {
        return new Rewards.Item(
                item.action(), onExpr.apply(item.guard()), onRewardValue.apply(item.value()), item.span());
    }

    private Command command(Command command) {
        List<Branch> branches = new ArrayList<>();
        for (Branch branch : command.branches()) {
            List<Assignment> assignments = new ArrayList<>();
            branch.assignments().forEach(assignment -> assignments.addAll(onAssignment.apply(assignment)));
            branches.add(new Branch(onExpr.apply(branch.weight()), assignments, branch.span()));
        }
        return new Command(
                command.id(),
                command.module(),
                command.action(),
                onExpr.apply(command.guard()),
                branches,
                command.span());
    }
}
