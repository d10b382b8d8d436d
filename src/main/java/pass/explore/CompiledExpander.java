package pass.explore;

import static pass.explore.Arithmetic.ZERO;
import static pass.explore.CompiledCommand.NONE;

import java.util.Arrays;
import java.util.List;
import pass.game.StateKind;
import pass.game.Weights;
import pass.model.FaultException;
import pass.model.Player;
import pass.model.Program.Kind;
import pass.model.Step;
import pass.model.UndefinedException;

/** Forms the moves of a state from the commands that generated code finds enabled. Allocates nothing. */
final class CompiledExpander implements Expander {
    private static final int MAX_INSERTION_SORT = 32;

    private final CompiledProgram program;
    private final CompiledCommand[] commands;
    private final Routines routines;
    private final long[] state;
    private final Memos memos;
    private final Arithmetic arithmetic;
    private final Product product;
    /** The enabled commands, ascending: those of a synchronisation lie together, and within it those of a part. */
    private final int[] enabled;
    /** For each part of the synchronisation at hand, a position in {@link #enabled}. */
    private final int[] chosen;

    private int count;

    CompiledExpander(CompiledProgram program) {
        this.program = program;
        commands = program.commands;
        routines = program.routines;
        state = new long[program.layout.words()];
        memos = new Memos(program.recipes, routines, program.layout, state);
        arithmetic = new Arithmetic(program.weights, program.exitRateBits);
        product = new Product(memos, arithmetic, program.steps);
        enabled = new int[commands.length];
        chosen = new int[commands.length];
    }

    @Override
    public StateKind expand(long[] source, Successors out) {
        state[0] = source[0];
        for (int word = 1; word < state.length; word++) {
            state[word] = source[word];
        }
        try {
            count = (int) routines.enable(state, memos, enabled, 0);
            if (count < 0) {
                return StateKind.of(~count);
            }
            sortEnabled();
            if ((program.hasContests && mayClash()) || (program.isGame && !findOwner(out))) {
                return program.interpreted.expand(source, out);
            }
            if (program.kind == Kind.MDP || (program.kind == Kind.DTMC && count == 1)) {
                addMoves(out);
            } else if (program.interpreted.keepsRates()) {
                addRates(out);
            } else {
                addChainMove(out);
            }
            return StateKind.INNER;
        } catch (ArithmeticException | UndefinedException | FaultException e) {
            // A fault, or a number beyond 64 bits on the way to a good result: the interpreter tells which.
            out.clear();
            return program.interpreted.expand(source, out);
        }
    }

    private void sortEnabled() {
        if (count > MAX_INSERTION_SORT) {
            Arrays.sort(enabled, 0, count);
            return;
        }
        for (int i = 1; i < count; i++) {
            int command = enabled[i];
            int at = i;
            for (; at > 0 && enabled[at - 1] > command; at--) {
                enabled[at] = enabled[at - 1];
            }
            enabled[at] = command;
        }
    }

    /** Whether two parts of an enabled synchronisation may assign one variable. */
    private boolean mayClash() {
        CompiledCommand previous = null;
        for (int i = 0; i < count; i++) {
            CompiledCommand command = command(i);
            if (command.contests()) {
                if (previous != null
                        && previous.synchronisation() == command.synchronisation()
                        && previous.part() != command.part()) {
                    return true;
                }
                previous = command;
            }
        }
        return false;
    }

    /** False if there is a choice that is not one player's alone. */
    private boolean findOwner(Successors out) {
        int owner = Player.NOBODY;
        for (int i = 0; i < count; i++) {
            int player = command(i).player();
            if (owner == Player.NOBODY) {
                owner = player;
            } else if (player != owner && player != Player.NOBODY) {
                return false;
            }
        }
        out.setOwner(owner);
        // A single move has one command in each part.
        return owner != Player.NOBODY
                || count == 0
                || (endOfSynchronisation(0) == count && command(count - 1).part() == count - 1);
    }

    private void addMoves(Successors out) {
        int stateReward = reward(program.stateReward);
        if (count == 0) {
            addDeadlock(stateReward, out);
        }
        for (int first = 0, end; first < count; first = end) {
            end = endOfSynchronisation(first);
            int reward = arithmetic.add(stateReward, reward(command(first).reward()));
            int parts = chooseFirst(first, end);
            do {
                addReward(reward, out);
                addCombination(parts, Weights.ONE, out);
                out.endMove();
            } while (chooseNext(parts, end));
        }
    }

    /** Each combination has a mass: 1 in a DTMC, its rate in a CTMC. It gets its share of the total. */
    private void addChainMove(Successors out) {
        int total = ZERO;
        int earned = ZERO;
        for (int first = 0, end; first < count; first = end) {
            end = endOfSynchronisation(first);
            int reward = reward(command(first).reward());
            int mass = mass(first, end, reward == ZERO && command(end - 1).part() == 0);
            total = arithmetic.addRate(total, mass);
            earned = arithmetic.add(earned, arithmetic.multiply(mass, reward));
        }
        int stateReward = reward(program.stateReward);
        if (total == ZERO) {
            addDeadlock(stateReward, out);
            return;
        }
        int scale = total == Arithmetic.UNWIELDY ? Weights.ONE : arithmetic.divide(Weights.ONE, total);
        int sojourn = program.kind == Kind.CTMC ? arithmetic.multiply(stateReward, scale) : stateReward;
        addReward(arithmetic.add(sojourn, arithmetic.multiply(earned, scale)), out);
        addCombinations(scale, out);
        out.endMove();
        if (total == Arithmetic.UNWIELDY) {
            program.weights.embed(out.edges, out.start, out.end);
        }
    }

    /** Needs no total, which would be a new exact number in almost every state of some models. */
    private void addRates(Successors out) {
        int earned = reward(program.stateReward);
        for (int first = 0, end; first < count; first = end) {
            end = endOfSynchronisation(first);
            int reward = reward(command(first).reward());
            earned = reward == ZERO
                    ? earned
                    : arithmetic.add(earned, arithmetic.multiply(mass(first, end, false), reward));
        }
        addReward(earned, out);
        int rewards = out.size();
        addCombinations(Weights.ONE, out);
        if (out.size() == rewards) {
            addDeadlock(ZERO, out);
        }
        out.endMove();
    }

    private void addCombinations(int scale, Successors out) {
        for (int first = 0, end; first < count; first = end) {
            end = endOfSynchronisation(first);
            int parts = chooseFirst(first, end);
            do {
                if (program.kind == Kind.DTMC || allChosenHaveRates(parts)) {
                    addCombination(parts, scale, out);
                }
            } while (chooseNext(parts, end));
        }
    }

    /** The mass of all combinations of one synchronisation. It may be unwieldy if it only goes into the exit rate. */
    private int mass(int first, int end, boolean mayBeUnwieldy) {
        int mass = Weights.ONE;
        int ofPart = ZERO;
        for (int i = first; i < end; i++) {
            int own = program.kind == Kind.DTMC ? Weights.ONE : rate(i);
            ofPart = mayBeUnwieldy ? arithmetic.addRate(ofPart, own) : arithmetic.add(ofPart, own);
            if (!continuesPart(i, end)) {
                mass = arithmetic.multiply(mass, ofPart);
                ofPart = ZERO;
            }
        }
        return mass;
    }

    private boolean allChosenHaveRates(int parts) {
        for (int part = 0; part < parts; part++) {
            if (rate(chosen[part]) == ZERO) {
                return false;
            }
        }
        return true;
    }

    private int rate(int position) {
        long[] weights = memos.get(command(position).weights());
        return (int) weights[weights.length - 1];
    }

    private void addCombination(int parts, int scale, Successors out) {
        int first = out.end;
        product.addBranches(out, state, 0, scale, Successors.NO_STEP, command(chosen[0]));
        for (int part = 1; part < parts; part++) {
            product.multiply(out, first, command(chosen[part]));
        }
    }

    private int endOfSynchronisation(int first) {
        int synchronisation = command(first).synchronisation();
        int end = first + 1;
        while (end < count && command(end).synchronisation() == synchronisation) {
            end++;
        }
        return end;
    }

    private boolean continuesPart(int position, int end) {
        return position + 1 < end
                && command(position + 1).part() == command(position).part();
    }

    /** Chooses the first enabled command of each part, and returns the number of parts. */
    private int chooseFirst(int first, int end) {
        for (int i = end - 1; i >= first; i--) {
            chosen[command(i).part()] = i;
        }
        return command(end - 1).part() + 1;
    }

    /** Counts on like an odometer; false after the last combination. */
    private boolean chooseNext(int parts, int end) {
        if (end - chosen[0] == parts) {
            // The first part is at its last command, and the others have only one.
            return false;
        }
        for (int part = parts - 1; part >= 0; part--) {
            if (continuesPart(chosen[part], end)) {
                chosen[part]++;
                return true;
            }
            while (part > 0 && command(chosen[part] - 1).part() == part) {
                chosen[part]--;
            }
        }
        return false;
    }

    private CompiledCommand command(int position) {
        return commands[enabled[position]];
    }

    private int reward(int memo) {
        return memo == NONE ? ZERO : (int) memos.applyAsLong(memo);
    }

    private static void addReward(int reward, Successors out) {
        if (reward != ZERO) {
            out.addReward(reward);
        }
    }

    private void addDeadlock(int stateReward, Successors out) {
        Steps steps = program.steps;
        addReward(stateReward, out);
        out.add(state, 0, Weights.ONE, steps == null ? Successors.NO_STEP : steps.id(new Step("", List.of())));
        out.endMove();
        out.markDeadlock();
    }
}
