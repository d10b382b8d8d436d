package pass.explore;

import java.util.function.IntToLongFunction;

/**
 * What the generated code of a program offers. It is public only because that code has a class loader of its own. Both
 * methods throw {@link ArithmeticException} where they cannot be sure of the result.
 */
public interface Routines {
    /**
     * Lists the enabled commands of the enabled synchronisations in {@code enabled}, in any order, from {@code count}
     * on. Returns the new count, or the complement of the code of the state's kind if it is not an inner one.
     */
    long enable(long[] state, IntToLongFunction memos, int[] enabled, int count);

    /** The value of a numbered expression. */
    long evaluate(long[] state, IntToLongFunction memos, int[] unused, int routine);
}
