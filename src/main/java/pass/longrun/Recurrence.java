package pass.longrun;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.LongPredicate;
import pass.game.EndComponents;
import pass.game.EndComponents.Component;
import pass.model.Budget;

/** The maximal end components of a region under some of its rows; in a chain, the bottom components. */
final class Recurrence {
    /** The nodes of each, ascending. */
    final List<int[]> components = new ArrayList<>();
    /** The rows that belong to one. */
    final BitSet kept = new BitSet();

    Recurrence(Region region, BitSet allowed, Budget budget) {
        LongPredicate allows = edge -> {
            int row = Arrays.binarySearch(region.origin, edge);
            return row >= 0 && allowed.get(row);
        };
        for (Component component : EndComponents.maximal(region.game, region.states, allows, budget)) {
            components.add(Arrays.stream(component.states())
                    .map(state -> Arrays.binarySearch(region.states, state))
                    .toArray());
            for (long edge : component.rows()) {
                kept.set(Arrays.binarySearch(region.origin, edge));
            }
        }
    }
}
