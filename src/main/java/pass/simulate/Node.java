package pass.simulate;

import java.util.List;
import pass.model.Op;
import pass.simulate.Judge.Observation;

/** A path formula with its negations at the atoms. */
sealed interface Node {
    /** The truth on a run that stays in one state for ever; for a node without path operators, in that state. */
    Truth whenStuck(Observation state);

    record Constant(Truth truth) implements Node {
        @Override
        public Truth whenStuck(Observation state) {
            return truth;
        }
    }

    record Leaf(int atom, boolean isPositive) implements Node {
        @Override
        public Truth whenStuck(Observation state) {
            return isPositive ? state.holds(atom) : state.holds(atom).not();
        }
    }

    record Junction(boolean isAnd, List<Node> operands) implements Node {
        @Override
        public Truth whenStuck(Observation state) {
            return operands.isEmpty()
                    ? Truth.of(isAnd)
                    : Truth.apply(
                            isAnd ? Op.AND : Op.OR,
                            operands.size(),
                            i -> operands.get(i).whenStuck(state));
        }
    }

    record Next(Node operand) implements Node {
        @Override
        public Truth whenStuck(Observation state) {
            return operand.whenStuck(state);
        }
    }

    /** Until, or its dual, over the steps or times from {@code from} to {@code to}, both included. */
    record Until(boolean isRelease, Node left, Node right, double from, double to) implements Node {
        @Override
        public Truth whenStuck(Observation state) {
            return (from > 0 ? new Junction(!isRelease, List.of(left, right)) : right).whenStuck(state);
        }

        /** What is left of it a step later. */
        Until later() {
            return new Until(isRelease, left, right, Math.max(0, from - 1), to - 1);
        }
    }
}
