package pass.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import pass.model.Checks;
import pass.model.Command;
import pass.model.Draw;
import pass.model.Expr;
import pass.model.Exprs;
import pass.model.Type;

/** Lowers the commands of a model's modules, and numbers them. */
final class CommandLowering {
    private final Symbols symbols;
    private final Map<String, String> owners;
    private final Splitter splitter = new Splitter();
    private int commandCount;

    /** {@code owners} has the module of each variable that is not global. */
    CommandLowering(Symbols symbols, Map<String, String> owners) {
        this.symbols = symbols;
        this.owners = owners;
    }

    List<Command> of(Modules.Module module) {
        Lowering place = symbols.plain.in(module.scope());
        List<Command> commands = new ArrayList<>();
        for (Document.Command command : module.body().commands()) {
            for (Loops.Turn turn : Loops.turns(command.loops(), place)) {
                symbols.takeIndices();
                Command whole = command(command, module.name().text(), turn);
                for (Command piece : splitter.split(whole, symbols.takeIndices())) {
                    commands.add(new Command(
                            commandCount++,
                            piece.module(),
                            piece.action(),
                            piece.guard(),
                            piece.branches(),
                            piece.span()));
                }
            }
        }
        return commands;
    }

    private Command command(Document.Command command, String module, Loops.Turn turn) {
        Lowering place = turn.place();
        Expr guard = turn.guard(place.expr(command.guard(), Type.BOOL, "a guard"));
        List<Command.Branch> branches = new ArrayList<>();
        // What a loop rules out by a guard such as i!=j need not make sense, but its action still blocks others.
        boolean isRuledOut = place.scope.hasBindings() && guard.equals(Exprs.FALSE);
        for (Document.Branch branch : isRuledOut ? List.<Document.Branch>of() : command.branches()) {
            for (Loops.Turn inner : Loops.turns(branch.loops(), place)) {
                branches.addAll(Draw.split(branch(branch, module, guard, inner)));
            }
        }
        if (branches.isEmpty()) {
            branches.add(new Command.Branch(Exprs.of(isRuledOut ? 1 : 0), List.of(), command.span()));
        }
        String action = Families.fullName(command.action(), place).text();
        return new Command(commandCount, module, action, guard, List.copyOf(branches), command.span());
    }

    private Command.Branch branch(Document.Branch branch, String module, Expr guard, Loops.Turn turn) {
        Expr weight = branch.weight() == null
                ? Exprs.of(1)
                : turn.place().expr(branch.weight(), Type.REAL, "a probability or rate");
        Update update = new Update(module, owners, symbols.limits);
        for (Document.Assignment assignment : branch.assignments()) {
            for (Loops.Turn inner : Loops.turns(assignment.loops(), turn.place())) {
                update.add(assignment, inner);
            }
        }
        return new Command.Branch(
                Checks.discharge(Exprs.ite(turn.condition(), weight, Exprs.of(0)), guard),
                update.assignments(guard),
                branch.span());
    }
}
