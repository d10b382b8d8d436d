package pass.model;

/** What a run is worth. It ends in a goal, ends in a miss, or goes on for ever. */
public enum Payoff {
    /** 1 in a goal, else 0. */
    REACHABILITY,
    /** 0 in a miss, else 1. */
    SAFETY,
    /** The rewards collected until a goal; infinite if it reaches none. */
    REWARD;

    /** The wish of a player for whom a run that never ends is the best outcome. */
    public Direction likesStaying() {
        return this == REACHABILITY ? Direction.MIN : Direction.MAX;
    }
}
