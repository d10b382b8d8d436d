package pass.syntax;

/** The prefix and infix operators, with PRISM's precedence: a higher level binds more tightly. */
enum Operator {
    IMPLIES(1),
    IFF(2),
    OR(3),
    AND(4),
    NOT(5),
    EQ(6),
    NE(6),
    LT(7),
    LE(7),
    GE(7),
    GT(7),
    /** A difference is a sum with a negated term. */
    ADD(8),
    MULTIPLY(9),
    DIVIDE(9),
    POWER(10),
    NEGATE(11);

    final int level;

    Operator(int level) {
        this.level = level;
    }

    boolean compares() {
        return level == EQ.level || level == LT.level;
    }

    boolean groupsToTheRight() {
        return this == IMPLIES || this == POWER;
    }

    /** A run of such an operator is one node, so that a long sum is not a deep tree. */
    boolean isAssociative() {
        return this == OR || this == AND || this == ADD || this == MULTIPLY;
    }
}
