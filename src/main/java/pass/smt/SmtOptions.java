package pass.smt;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * How solvers are used.
 *
 * @param checksSorts whether the sorts of every formula are checked before it is sent
 * @param scriptFolder an existing folder where every query is written as an SMT-LIB script; null for nowhere
 */
public record SmtOptions(
        Interpolator interpolator,
        boolean checksSorts,
        @Nullable Path scriptFolder) {
    public static final SmtOptions DEFAULT = new SmtOptions(Interpolator.SMT_INTERPOL, false, null);
    /** The star stands for a script's number. */
    public static final String SCRIPT_NAMES = "query-*.smt2";

    /** Throws a {@link pass.model.GaveUpException} now, rather than in mid-run, if a solver is missing. */
    public void requireUsable() {
        if (interpolator == Interpolator.MATH_SAT) {
            interpolator.backend().requireInstalled();
        }
    }
}
