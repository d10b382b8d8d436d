package pass.game;

/** The search for components among a game's states. Rewards are no edges to it. */
public abstract class StateComponents extends Components {
    protected final SparseGame game;

    protected StateComponents(SparseGame game) {
        super(game.states());
        this.game = game;
    }

    /** Whether the search follows a state's edges. */
    protected boolean goesOnFrom(int state) {
        return true;
    }

    @Override
    protected final long firstEdge(int state) {
        return game.firstEdge(state);
    }

    @Override
    protected final long endEdge(int state) {
        return goesOnFrom(state) ? game.endEdge(state) : game.firstEdge(state);
    }

    @Override
    protected final int target(long edge) {
        return Edge.target(game.edge(edge));
    }
}
