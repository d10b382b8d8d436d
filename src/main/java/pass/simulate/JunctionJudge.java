package pass.simulate;

import java.util.List;
import java.util.function.Supplier;

/** The conjunction or disjunction of other judges. */
final class JunctionJudge implements Judge {
    private final boolean isAnd;
    private final Judge[] operands;

    JunctionJudge(boolean isAnd, List<Supplier<Judge>> operands) {
        this.isAnd = isAnd;
        this.operands = new Judge[operands.size()];
        for (int i = 0; i < this.operands.length; i++) {
            this.operands[i] = operands.get(i).get();
        }
    }

    @Override
    public void enter(Observation state) {
        for (Judge operand : operands) {
            if (!operand.isSettled()) {
                operand.enter(state);
            }
        }
    }

    @Override
    public void leaveAt(double time) {
        for (Judge operand : operands) {
            if (!operand.isSettled()) {
                operand.leaveAt(time);
            }
        }
    }

    @Override
    public boolean isSettled() {
        for (Judge operand : operands) {
            if (!operand.isSettled()) {
                return verdict() != Truth.UNKNOWN;
            }
        }
        return true;
    }

    @Override
    public Truth verdict() {
        Truth truth = Truth.of(isAnd);
        for (Judge operand : operands) {
            truth = join(truth, operand.verdict());
        }
        return truth;
    }

    @Override
    public Truth verdictIfStuck(Observation state) {
        Truth truth = Truth.of(isAnd);
        for (Judge operand : operands) {
            truth = join(truth, operand.isSettled() ? operand.verdict() : operand.verdictIfStuck(state));
        }
        return truth;
    }

    private Truth join(Truth first, Truth second) {
        return isAnd ? first.and(second) : first.or(second);
    }
}
