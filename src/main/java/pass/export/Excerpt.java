package pass.export;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import pass.game.Edge;
import pass.game.Rows;
import pass.game.SparseGame;
import pass.refine.Round;

/** The states and rows that a picture shows: all of a small game, and of a large one what refinement looks at. */
final class Excerpt {
    private static final int WHOLE_STATES = 60;
    private static final int WHOLE_EDGES = 160;

    private static final int MAX_STATES = 36;
    private static final int MAX_INITIAL_STATES = 3;
    private static final int MAX_PIVOTS = 4;
    private static final int MAX_PIVOT_ROWS = 4;
    /** How many steps of the way to a pivot are shown. */
    private static final int APPROACH = 3;

    private final Round round;
    private final SparseGame game;
    private final Collection<Integer> pivots;
    private final Set<Integer> states = new LinkedHashSet<>();

    private Excerpt(Round round, Collection<Integer> pivots) {
        this.round = round;
        this.pivots = pivots;
        game = round.game();
    }

    /** The rows of each state that is shown. The most important pivots come first. */
    static SortedMap<Integer, List<Long>> of(Round round, Collection<Integer> pivots) {
        Excerpt excerpt = new Excerpt(round, pivots);
        SparseGame game = round.game();
        SortedMap<Integer, List<Long>> rows = new TreeMap<>();
        if (game.states() <= WHOLE_STATES && game.edges() <= WHOLE_EDGES) {
            IntStream.range(0, game.states()).forEach(state -> rows.put(state, allRows(game, state)));
        } else {
            excerpt.chooseStates();
            excerpt.states.forEach(state -> rows.put(state, excerpt.chosenRows(state)));
        }
        return rows;
    }

    static List<Long> allRows(SparseGame game, int state) {
        return Rows.byMove(game, state).stream().flatMap(List::stream).toList();
    }

    private void chooseStates() {
        List<Integer> firstPivots = pivots.stream().limit(MAX_PIVOTS).toList();
        round.decidingStates().stream().limit(MAX_INITIAL_STATES).forEach(this::add);
        firstPivots.forEach(this::add);
        for (int pivot : firstPivots) {
            addSuccessors(pivot);
            int[] path = round.space().pathTo(pivot);
            for (int at = path.length - 2; at >= Math.max(0, path.length - 1 - APPROACH); at--) {
                add(path[at]);
            }
        }
        for (int before = 0; before < states.size(); ) {
            before = states.size();
            List.copyOf(states).forEach(this::addSuccessors);
        }
    }

    private void addSuccessors(int state) {
        for (long row : chosenRows(state)) {
            for (long edge = row, end = Rows.end(game, row); edge < end; edge++) {
                if (round.target(edge) != Edge.REWARD) {
                    add(round.target(edge));
                }
            }
        }
    }

    private void add(int state) {
        if (states.size() < MAX_STATES) {
            states.add(state);
        }
    }

    /** Those of the strategies, and in a pivot also their rivals: the other rows of the same moves. */
    private List<Long> chosenRows(int state) {
        Set<Long> rows = new TreeSet<>(
                List.of(round.lowerStrategy().row(state), round.upperStrategy().row(state)));
        rows.remove(-1L);
        if (pivots.contains(state)) {
            for (List<Long> move : Rows.byMove(game, state)) {
                if (move.stream().anyMatch(rows::contains)) {
                    for (int i = 0; i < move.size() && rows.size() < MAX_PIVOT_ROWS; i++) {
                        rows.add(move.get(i));
                    }
                }
            }
        }
        return new ArrayList<>(rows);
    }
}
