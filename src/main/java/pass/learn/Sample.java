package pass.learn;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.doubles.DoubleList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.BitSet;
import pass.model.Budget;
import pass.trace.Follower;
import pass.trace.TraceFile;
import pass.trace.Visit;

/** All runs, end to end. A position stands for a visit of a state. */
final class Sample {
    private static final int END = -1;

    final boolean isContinuous;
    /** The position at which each run starts. */
    final IntList starts = new IntArrayList();

    private final IntList symbols = new IntArrayList();
    private final DoubleList times = new DoubleArrayList();
    /** The last positions of the runs that are as long as the longest. */
    private final BitSet cutOff = new BitSet();

    private int longest;

    Sample(TraceFile traces, Alphabet alphabet, Budget budget) {
        isContinuous = traces.isContinuous();
        traces.replay(() -> new Recorder(alphabet), budget);
    }

    /** The symbol by which the visit began. */
    int symbol(int position) {
        return symbols.getInt(position);
    }

    boolean goesOn(int position) {
        return symbol(position + 1) != END;
    }

    /** Whether a run ends here that a limit on steps may have ended. */
    boolean isCutOff(int position) {
        return cutOff.get(position);
    }

    /** Counts the step from a position at which the run goes on, and returns its symbol. */
    int leave(int position, Exits exits) {
        exits.add(symbol(position + 1), isContinuous ? times.getDouble(position + 1) - times.getDouble(position) : 1);
        return symbol(position + 1);
    }

    private final class Recorder implements Follower {
        private final Alphabet alphabet;
        private final IntList ownSymbols = new IntArrayList();
        private final DoubleList ownTimes = new DoubleArrayList();

        Recorder(Alphabet alphabet) {
            this.alphabet = alphabet;
        }

        @Override
        public void start(Visit first) {
            move(first);
        }

        @Override
        public void move(Visit next) {
            ownSymbols.add(alphabet.add(next));
            if (isContinuous) {
                ownTimes.add(next.time());
            }
        }

        @Override
        public void end() {
            starts.add(symbols.size());
            symbols.addAll(ownSymbols);
            if (ownSymbols.size() > longest) {
                longest = ownSymbols.size();
                cutOff.clear();
            }
            cutOff.set(symbols.size() - 1, ownSymbols.size() == longest);
            symbols.add(END);
            if (isContinuous) {
                times.addAll(ownTimes);
                times.add(Double.NaN);
            }
        }
    }
}
