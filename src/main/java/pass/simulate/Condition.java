package pass.simulate;

import java.util.List;
import pass.model.Op;

/** A compiled state formula. Safe for several threads. */
interface Condition {
    Truth at(Walker walker);

    /** Whether it is never unknown and never wrong. */
    default boolean isCertain() {
        return false;
    }

    record Exact(Term term) implements Condition {
        @Override
        public Truth at(Walker walker) {
            return Truth.of(walker.cursor.holds(term));
        }

        @Override
        public boolean isCertain() {
            return true;
        }
    }

    record Logic(Op op, List<Condition> operands) implements Condition {
        @Override
        public Truth at(Walker walker) {
            return Truth.apply(
                    op, operands.size(), operand -> operands.get(operand).at(walker));
        }
    }
}
