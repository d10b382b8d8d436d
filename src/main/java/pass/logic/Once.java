package pass.logic;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import pass.model.InputException;

/** A result that is computed when it is first needed. Its absence or its fault is remembered too. */
final class Once<T> {
    private @Nullable Supplier<@Nullable T> work;
    private @Nullable T result;
    private @Nullable InputException fault;

    Once(Supplier<@Nullable T> work) {
        this.work = work;
    }

    @Nullable
    T get() {
        if (work != null) {
            try {
                result = work.get();
            } catch (InputException e) {
                fault = e;
            }
            work = null;
        }
        if (fault != null) {
            throw fault;
        }
        return result;
    }
}
