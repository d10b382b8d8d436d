package pass.model;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Splits a condition into parts that can be satisfied independently. */
public final class Conjuncts {
    private Conjuncts() {}

    /** Some variables, and all that a condition says of them. */
    public record Group(List<Variable> variables, Expr condition) {}

    /** Groups that share no variable and cover all of {@code variables}. Conjuncts keep their order within a group. */
    public static List<Group> independent(List<Variable> variables, Expr condition) {
        // Union-find over the variables' positions; the last position gathers the conjuncts that read none.
        int constants = variables.size();
        Map<Variable, Integer> positions = new HashMap<>();
        int[] parent = new int[constants + 1];
        for (int i = 0; i < constants; i++) {
            positions.put(variables.get(i), i);
            parent[i] = i;
        }
        parent[constants] = constants;
        List<Expr> conjuncts = condition.conjuncts();
        int[] anchors = new int[conjuncts.size()];
        for (int i = 0; i < anchors.length; i++) {
            anchors[i] = constants;
            for (Variable variable : conjuncts.get(i).variables()) {
                int root = root(parent, positions.getOrDefault(variable, constants));
                anchors[i] = anchors[i] == constants ? root : anchors[i];
                parent[root] = anchors[i];
            }
        }
        Map<Integer, List<Variable>> members = new LinkedHashMap<>();
        for (int i = 0; i <= constants; i++) {
            List<Variable> group = members.computeIfAbsent(root(parent, i), unused -> new ArrayList<>());
            group.addAll(variables.subList(i, Math.min(i + 1, constants)));
        }
        Map<Integer, List<Expr>> conditions = new HashMap<>();
        for (int i = 0; i < anchors.length; i++) {
            conditions
                    .computeIfAbsent(root(parent, anchors[i]), unused -> new ArrayList<>())
                    .add(conjuncts.get(i));
        }
        List<Group> groups = new ArrayList<>();
        members.forEach((root, group) ->
                groups.add(new Group(group, Exprs.and(conditions.getOrDefault(root, List.of())))));
        return groups;
    }

    private static int root(int[] parent, int position) {
        int at = position;
        while (parent[at] != at) {
            parent[at] = parent[parent[at]];
            at = parent[at];
        }
        return at;
    }
}
