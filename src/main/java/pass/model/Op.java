package pass.model;

/** The operators left after the front end; {@link Exprs} writes the others in terms of these. */
public enum Op {
    NOT,
    /** Any number of operands, evaluated from the left until one is false. */
    AND,
    /** Any number of operands, evaluated from the left until one is true. */
    OR,
    ITE,
    /** On two numbers or two truth values. */
    EQ,
    LT,
    LE,
    /** Any number of operands, as have the next three. */
    ADD,
    MUL,
    MIN,
    MAX,
    /** Real division. */
    DIV,
    FLOOR,
    /** Never negative; the divisor must be positive. */
    MOD,
    /** Of type int when both operands are, and then the exponent must not be negative. */
    POW,
    /** The logarithm of the first operand to the base of the second. */
    LOG,
    /** A random number, which only an update can hold: see {@link Draw}. */
    DRAW
}
