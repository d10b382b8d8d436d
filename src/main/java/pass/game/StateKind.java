package pass.game;

/** What becomes of a run in a state. Only an inner state has edges. */
public enum StateKind {
    INNER,
    GOAL,
    MISS,
    /** Not explored: worth anything. */
    FRONTIER,
    /** The model may be faulty here: worth anything. */
    FAULT;

    private static final StateKind[] ALL = values();

    public static StateKind of(int code) {
        return ALL[code];
    }

    /** A small number for this kind, to pack it into arrays. */
    @SuppressWarnings("EnumOrdinal") // Codes never leave the process.
    public byte code() {
        return (byte) ordinal();
    }
}
