package pass.simulate;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.nio.LongBuffer;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import pass.model.Budget;
import pass.model.FaultException;

/**
 * Searches the states ahead of a run, to show that it is trapped where some conditions never change. No length of the
 * run itself could show that. For one thread.
 */
final class Scout {
    private final Odometer odometer = new Odometer();
    private final Walker walker;

    Scout(Machine machine, Budget budget) {
        walker = new Walker(machine, odometer, budget);
    }

    /** False also if it takes more than so many transitions to tell. */
    boolean staysAlike(Walker run, Condition[] conditions, long transitions) {
        LongBuffer start = LongBuffer.wrap(run.cursor.state);
        Set<LongBuffer> seen = new HashSet<>(List.of(start));
        Queue<LongBuffer> queue = new ArrayDeque<>(seen);
        long left = transitions;
        try {
            for (LongBuffer state = queue.poll(); state != null; state = queue.poll()) {
                odometer.reset();
                do {
                    walker.start(state.array(), 0, 0);
                    walker.sojourn();
                    walker.pick();
                    walker.step();
                    if (left-- == 0 || walker.cursor.hasDrawn() || !areAlike(run, conditions)) {
                        return false;
                    }
                    LongBuffer next = LongBuffer.wrap(walker.cursor.state.clone());
                    if (seen.add(next)) {
                        queue.add(next);
                    }
                } while (odometer.advance());
            }
            return true;
        } catch (FaultException onlyIfReached) {
            return false;
        }
    }

    private boolean areAlike(Walker run, Condition[] conditions) {
        for (Condition condition : conditions) {
            if (!condition.isCertain() || condition.at(walker) != condition.at(run)) {
                return false;
            }
        }
        return true;
    }

    /** Makes every sequence of picks in turn, even those whose weight rounds to 0. */
    private static final class Odometer extends Chance {
        /** For each pick of a step, how many alternatives are still to come. */
        private final IntArrayList digits = new IntArrayList();

        private int depth;

        @Override
        int pick(double[] sums, int from, int to) {
            if (depth == digits.size()) {
                digits.add(to - from - 1);
            }
            return from + digits.getInt(depth++);
        }

        void reset() {
            digits.clear();
            depth = 0;
        }

        /** Whether there is another sequence. */
        boolean advance() {
            depth = 0;
            while (!digits.isEmpty()) {
                int digit = digits.popInt();
                if (digit > 0) {
                    return digits.add(digit - 1);
                }
            }
            return false;
        }
    }
}
