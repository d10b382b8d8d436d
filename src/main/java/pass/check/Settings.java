package pass.check;

import pass.model.Tolerance;

/**
 * How properties are checked.
 *
 * @param exactLimit abstraction tracks variables with at most so many values exactly from the start
 */
public record Settings(Engine engine, Tolerance tolerance, long exactLimit) {
    public static final Settings DEFAULT = new Settings(Engine.AUTO, Tolerance.DEFAULT, 256);
}
