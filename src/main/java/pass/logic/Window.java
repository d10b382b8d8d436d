package pass.logic;

import org.jspecify.annotations.Nullable;
import pass.model.Real;

/**
 * The steps or times at which a path operator looks, both ends included. It is not empty.
 *
 * @param from never negative
 * @param to absent for no end
 */
public record Window(Real from, @Nullable Real to) {}
