package pass.simulate;

/** Hands the run from its second state on to another judge. */
final class NextJudge implements Judge {
    private final Node next;
    private final Judge operand;
    private boolean hasMoved;
    private double origin;

    NextJudge(Node.Next next, Judge operand) {
        this.next = next;
        this.operand = operand;
    }

    @Override
    public void enter(Observation state) {
        if (hasMoved) {
            operand.enter(state);
        }
    }

    @Override
    public void leaveAt(double time) {
        if (hasMoved) {
            operand.leaveAt(time - origin);
        } else {
            hasMoved = true;
            origin = time;
        }
    }

    @Override
    public boolean isSettled() {
        return operand.isSettled();
    }

    @Override
    public Truth verdict() {
        return operand.verdict();
    }

    @Override
    public Truth verdictIfStuck(Observation state) {
        return hasMoved ? operand.verdictIfStuck(state) : next.whenStuck(state);
    }
}
