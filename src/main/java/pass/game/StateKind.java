package pass.game;

/** What becomes of a run in a state. Only an inner state has edges. */
public enum StateKind {
    INNER,
    GOAL,
    MISS,
    /** Not explored: worth anything. */
    FRONTIER,
    /** The model may be faulty here: worth anything. */
    FAULT
}
