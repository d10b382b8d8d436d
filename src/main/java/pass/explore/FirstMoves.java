package pass.explore;

import pass.game.StateKind;

/** Leaves a scheduler the first few moves that lead elsewhere, and those that stay. For queries without rewards. */
public final class FirstMoves implements Expander {
    private final Expander whole;
    private final int moves;
    private final Successors all;

    public FirstMoves(Expander whole, int moves, StateLayout layout) {
        this.whole = whole;
        this.moves = moves;
        all = new Successors(layout.words());
    }

    @Override
    public StateKind expand(long[] state, Successors out) {
        all.clear();
        StateKind kind = whole.expand(state, all);
        int left = moves;
        for (int first = 0, end = 0; first < all.size(); first = end) {
            boolean stays = true;
            do {
                for (int word = 0; word < state.length; word++) {
                    stays &= all.target(end, word) == state[word];
                }
            } while (!all.endsMove(end++));
            if (stays || left-- > 0) {
                for (int edge = first; edge < end; edge++) {
                    out.add(all.target(edge), all.weight(edge));
                }
                out.endMove();
            }
        }
        return kind;
    }
}
