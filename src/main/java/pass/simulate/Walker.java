package pass.simulate;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import pass.model.Budget;
import pass.model.FaultException;
import pass.model.GaveUpException;
import pass.model.InputException;
import pass.model.PathNotes;
import pass.model.Rational;
import pass.model.Step;
import pass.simulate.Rule.Write;

/**
 * Follows runs: {@link #start}, then {@link #sojourn} and {@link #step} in turn. Throws {@link FaultException} where
 * the model is faulty, and {@link GaveUpException} when the budget is spent. For one thread.
 */
final class Walker {
    static final int NO_MOVE = -1;

    private static final int POLL_MASK = (1 << 10) - 1;
    /** After so many steps without a change, it pays to see whether a change is possible. */
    private static final int IDLE_STEPS = 16;

    final Machine machine;
    final Cursor cursor;
    final Chance chance;
    final Moves moves;

    /** Present while a run is made again to show the path to its fault. */
    @Nullable
    PathNotes notes;

    private final Budget budget;
    private final int[] slots;
    private final long[] values;
    private @Nullable Walker inner;
    private @Nullable Scout scout;
    private boolean isDeadlocked;
    private boolean isStuck;
    private int idleSteps;
    private int polls;
    private long steps;

    Walker(Machine machine, Budget budget) {
        this(machine, new Chance(), budget);
    }

    Walker(Machine machine, Chance chance, Budget budget) {
        this.machine = machine;
        this.chance = chance;
        this.budget = budget;
        cursor = new Cursor(machine, chance);
        moves = new Moves(machine, cursor, chance);
        slots = new int[cursor.state.length];
        values = new long[cursor.state.length];
    }

    /** The walker for the runs of nested operators. */
    Walker inner() {
        if (inner == null) {
            inner = new Walker(machine, budget);
        }
        return inner;
    }

    Scout scout() {
        if (scout == null) {
            scout = new Scout(machine, budget);
        }
        return scout;
    }

    void start(long[] state, long seed, long run) {
        chance.restart(seed, run);
        System.arraycopy(state, 0, cursor.state, 0, cursor.state.length);
        steps = 0;
        idleSteps = 0;
        isStuck = false;
        arrive();
    }

    /** Finds the moves, and returns how long the state lasts: 1 in discrete time. A deadlock loops at rate 1. */
    double sojourn() {
        double weight = moves.find();
        isDeadlocked = weight == 0;
        if (isDeadlocked && !machine.hasMetDeadlock) {
            machine.hasMetDeadlock = true;
        }
        return machine.isContinuous ? chance.exponential(isDeadlocked ? 1 : weight) : 1;
    }

    /** Picks the next step without taking it, and returns the position of its synchronisation, or {@link #NO_MOVE}. */
    int pick() {
        if (isDeadlocked) {
            moves.picked = 0;
            return NO_MOVE;
        }
        moves.pick();
        return machine.rules[moves.pickedRules[0]].move();
    }

    /** Takes the step that was picked. */
    void step() {
        cursor.forgetDraws();
        long[] state = cursor.state;
        long changes = 0;
        for (int i = evaluateWrites() - 1; i >= 0; i--) {
            int slot = slots[i];
            changes |= state[slot] ^ values[i];
            state[slot] = values[i];
        }
        steps++;
        idleSteps = changes == 0 ? idleSteps + 1 : 0;
        if (changes == 0 && !cursor.hasDrawn()) {
            isStuck |= isDeadlocked || moves.wasForced || (idleSteps == IDLE_STEPS && moves.areAllIdle());
        }
        if (notes != null) {
            notes.add(lastStep(), cursor.snapshot());
        }
        arrive();
    }

    /** The steps of this run so far. */
    long steps() {
        return steps;
    }

    /** Whether it is known that the state will never change. */
    boolean isStuck() {
        return isStuck;
    }

    /** Makes a run from {@code start} again that has met a fault, and describes that with the path to it. */
    InputException diagnose(long[] start, Runnable run) {
        PathNotes path = new PathNotes(machine.program.variables(), machine.layout.unpack(start));
        notes = path;
        try {
            run.run();
        } catch (FaultException fault) {
            return new InputException(fault.span(), fault.problem(), path.lines());
        } finally {
            notes = null;
        }
        throw new IllegalStateException("a run did not repeat");
    }

    private Step lastStep() {
        List<Step.Pick> picks = new ArrayList<>();
        String action = "";
        for (int part = 0; part < moves.picked; part++) {
            Rule rule = machine.rules[moves.pickedRules[part]];
            action = rule.synchronisation().action();
            picks.add(new Step.Pick(rule.command().id(), moves.pickedBranches[part]));
        }
        return new Step(action, picks);
    }

    /** All assignments read the old state, so their values are set aside first. Returns their count. */
    private int evaluateWrites() {
        int count = 0;
        for (int part = 0; part < moves.picked; part++) {
            Rule rule = machine.rules[moves.pickedRules[part]];
            for (Write write : rule.writes()[moves.pickedBranches[part]]) {
                long value = cursor.bits(write.value());
                if (value < write.low() || value > write.high()) {
                    throw FaultException.outOfRange(write.value().span(), write.variable(), String.valueOf(value));
                } else if (!rule.contests() || !isRepeated(write, value, count)) {
                    slots[count] = write.slot();
                    values[count++] = value;
                }
            }
        }
        return count;
    }

    private boolean isRepeated(Write write, long value, int count) {
        for (int i = 0; i < count; i++) {
            if (slots[i] == write.slot()) {
                Rational other = machine.layout.decode(write.variable().type(), values[i]);
                Rational own = machine.layout.decode(write.variable().type(), value);
                if (!own.equals(other)) {
                    throw FaultException.contested(write.value().span(), write.variable(), other, own);
                }
                return true;
            }
        }
        return false;
    }

    private void arrive() {
        for (Term invariant : machine.invariants) {
            if (!cursor.holds(invariant)) {
                throw FaultException.brokenInvariant(invariant.span());
            }
        }
        if ((++polls & POLL_MASK) == 0 && (budget.isInterrupted() || budget.isSpent())) {
            throw new GaveUpException(budget.reason());
        }
    }
}
