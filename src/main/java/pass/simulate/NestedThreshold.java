package pass.simulate;

import java.nio.LongBuffer;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import pass.model.FaultException;
import pass.model.Formula.Threshold;

/**
 * A threshold inside a path formula, tested by runs from the state in question. Their seed is made from the state, so
 * the verdict is a function of the state, whichever thread asks first, and may be remembered or forgotten at will.
 */
final class NestedThreshold implements Condition {
    private static final int BYTES_OF_AN_ENTRY = 128;

    private final Trial trial;
    private final Threshold threshold;
    private final Looks looks;
    private final long seed;
    private final long memoryBytes;
    private final Map<LongBuffer, Truth> verdicts = new ConcurrentHashMap<>();

    NestedThreshold(Trial trial, Threshold threshold, Looks looks, long seed, long memoryBytes) {
        this.trial = trial;
        this.threshold = threshold;
        this.looks = looks;
        this.seed = seed;
        this.memoryBytes = memoryBytes;
    }

    @Override
    public Truth at(Walker walker) {
        Truth verdict = verdicts.get(LongBuffer.wrap(walker.cursor.state));
        if (verdict == null) {
            long[] state = walker.cursor.state.clone();
            verdict = test(state, walker);
            if ((BYTES_OF_AN_ENTRY + (long) Long.BYTES * state.length) * verdicts.size() > memoryBytes) {
                verdicts.clear();
            }
            verdicts.put(LongBuffer.wrap(state), verdict);
        }
        return verdict;
    }

    private Truth test(long[] state, Walker outer) {
        long mixed = seed;
        for (long word : state) {
            mixed = Chance.derive(mixed, word);
        }
        long stateSeed = mixed;
        return looks.verdict(trial.statistic(), threshold, (tally, runs) -> {
            while (tally.runs() < runs) {
                run(state, stateSeed, outer, tally);
            }
        });
    }

    private void run(long[] state, long stateSeed, Walker outer, Tally tally) {
        Walker walker = outer.inner();
        walker.notes = null;
        try {
            walker.start(state, stateSeed, tally.runs());
            trial.run(walker, tally);
        } catch (FaultException fault) {
            // Made again, the run adds its steps to the path that the outer run is recording.
            walker.notes = outer.notes;
            walker.start(state, stateSeed, tally.runs());
            trial.run(walker, tally);
            throw fault;
        }
    }
}
