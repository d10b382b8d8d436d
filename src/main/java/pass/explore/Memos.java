package pass.explore;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;
import pass.model.Valuation;

/** One thread's record of what the interpreter has said, by the values that went into it. */
final class Memos implements IntToLongFunction {
    /** A memo that has grown this large is seldom hit, and starts afresh. */
    private static final int MAX_ENTRIES = 1 << 18;

    private static final int[] UNUSED = {};

    /**
     * @param key the routines that give the words of the key; none for a constant
     * @param keyBits all bits of the key from this one up are 0
     */
    record Recipe(List<Integer> key, int keyBits, Function<Valuation, long[]> function) {}

    private final List<Recipe> recipes;
    private final Routines routines;
    private final StateLayout layout;
    private final long[] state;
    private final long[][] constants;
    private final @Nullable Table[] tables;

    private static final class Table {
        final int[] routines;
        final long[] key;
        final StateTable keys;
        final List<long[]> values = new ArrayList<>();

        Table(Recipe recipe) {
            routines = new int[recipe.key.size()];
            for (int i = 0; i < routines.length; i++) {
                routines[i] = recipe.key.get(i);
            }
            key = new long[routines.length];
            keys = new StateTable(key.length, recipe.keyBits);
        }
    }

    /** All answers are about whatever {@code state} holds at the time. */
    Memos(List<Recipe> recipes, Routines routines, StateLayout layout, long[] state) {
        this.recipes = recipes;
        this.routines = routines;
        this.layout = layout;
        this.state = state;
        this.constants = new long[recipes.size()][];
        this.tables = new Table[recipes.size()];
    }

    long evaluate(int routine) {
        return routines.evaluate(state, this, UNUSED, routine);
    }

    long[] get(int memo) {
        long[] constant = constants[memo];
        return constant != null ? constant : lookUp(memo);
    }

    @Override
    public long applyAsLong(int memo) {
        return get(memo)[0];
    }

    private long[] lookUp(int memo) {
        Table table = tables[memo];
        if (table != null) {
            int index = table.keys.find(keyOf(table), 0);
            if (index != StateTable.ABSENT) {
                return table.values.get(index);
            }
        }
        return compute(memo);
    }

    private long[] keyOf(Table table) {
        for (int i = 0; i < table.key.length; i++) {
            table.key[i] = evaluate(table.routines[i]);
        }
        return table.key;
    }

    private long[] compute(int memo) {
        Recipe recipe = recipes.get(memo);
        long[] value = recipe.function.apply(layout.unpack(state));
        if (recipe.key.isEmpty()) {
            constants[memo] = value;
            return value;
        }
        Table table = tables[memo];
        if (table == null || table.values.size() == MAX_ENTRIES) {
            table = new Table(recipe);
            tables[memo] = table;
        }
        table.keys.add(keyOf(table), 0);
        table.values.add(value);
        return value;
    }
}
