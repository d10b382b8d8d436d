package pass.simulate;

import pass.simulate.Node.Until;

/** Judges an until of two state formulas. A release is the negated until of the negated operands. */
final class UntilJudge implements Judge {
    private final Until until;
    private final boolean isContinuous;
    private double now;
    // The until's truth lies between these two.
    private Truth reached = Truth.FALSE;
    private Truth possible = Truth.TRUE;
    /** What counts if the window opens before the state is left. */
    private Truth waiting = Truth.FALSE;

    UntilJudge(Until until, boolean isContinuous) {
        this.until = until;
        this.isContinuous = isContinuous;
    }

    @Override
    public void enter(Observation state) {
        if (now >= until.from()) {
            reached = reached.or(possible.and(operand(until.right(), state)));
        }
        if (now >= until.to() && (!isContinuous || now == 0)) {
            possible = reached;
        } else if (!isSettled()) {
            possible = reached.or(possible.and(operand(until.left(), state)));
            if (isContinuous && now < until.from() && !isSettled()) {
                waiting = possible.and(operand(until.right(), state));
            }
        }
    }

    @Override
    public void leaveAt(double time) {
        if (now < until.from() && until.from() < time) {
            reached = reached.or(waiting);
        }
        if (time > until.to()) {
            possible = reached;
        }
        now = time;
    }

    @Override
    public boolean isSettled() {
        return reached == possible;
    }

    @Override
    public Truth verdict() {
        return isSettled() ? signed(reached) : Truth.UNKNOWN;
    }

    @Override
    public Truth verdictIfStuck(Observation state) {
        return signed(isSettled() ? reached : reached.or(possible.and(operand(until.right(), state))));
    }

    private Truth operand(Node node, Observation state) {
        return signed(node.whenStuck(state));
    }

    private Truth signed(Truth truth) {
        return until.isRelease() ? truth.not() : truth;
    }
}
