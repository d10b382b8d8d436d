package pass.cli;

import pass.simulate.Traces;

/** Where {@code pass simulate} puts the states of its runs. Closing it writes what is still held back. */
interface TraceOutput extends AutoCloseable {
    /** Returns whether more of this run is wanted. */
    boolean add(long run, Traces.Entry entry);

    /** Whether nobody reads it any more. */
    boolean isLost();

    @Override
    default void close() {}
}
