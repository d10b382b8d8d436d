package pass.simulate;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import pass.simulate.Node.Until;

/** Judges nested path operators by progression: each state turns what the run owes into what its rest owes. */
final class NestedJudge implements Judge {
    private static final Node DOUBT = new Node.Constant(Truth.UNKNOWN);
    private static final List<Set<Node>> NOTHING = List.of(Set.of());

    /** The rest of the run must meet all of one set. No set holds another, which keeps their number finite. */
    private List<Set<Node>> owed;

    NestedJudge(Node formula) {
        owed = List.of(Set.of(formula));
    }

    @Override
    public void enter(Observation state) {
        List<Set<Node>> rest = List.of();
        for (Set<Node> alternative : owed) {
            List<Set<Node>> all = NOTHING;
            for (Node node : alternative) {
                all = join(true, all, progress(node, state));
            }
            rest = join(false, rest, all);
        }
        owed = rest;
    }

    @Override
    public void leaveAt(double time) {}

    @Override
    public boolean isSettled() {
        return verdict() != Truth.UNKNOWN || (owed.size() == 1 && owed.get(0).equals(Set.of(DOUBT)));
    }

    @Override
    public Truth verdict() {
        return owed.isEmpty() ? Truth.FALSE : owed.get(0).isEmpty() ? Truth.TRUE : Truth.UNKNOWN;
    }

    @Override
    public Truth verdictIfStuck(Observation state) {
        Truth truth = Truth.FALSE;
        for (Set<Node> alternative : owed) {
            truth = truth.or(new Node.Junction(true, List.copyOf(alternative)).whenStuck(state));
        }
        return truth;
    }

    private static List<Set<Node>> progress(Node node, Observation state) {
        if (node instanceof Node.Next next) {
            return List.of(Set.of(next.operand()));
        } else if (node instanceof Node.Junction junction) {
            List<Set<Node>> joined = constant(junction.isAnd());
            for (Node operand : junction.operands()) {
                joined = join(junction.isAnd(), joined, progress(operand, state));
            }
            return joined;
        } else if (node instanceof Until until) {
            boolean isRelease = until.isRelease();
            List<Set<Node>> now = until.from() > 0 ? constant(isRelease) : progress(until.right(), state);
            return until.to() < 1
                    ? now
                    : join(
                            isRelease,
                            now,
                            join(!isRelease, progress(until.left(), state), List.of(Set.of(until.later()))));
        }
        Truth truth = node.whenStuck(state);
        return truth == Truth.UNKNOWN ? List.of(Set.of(DOUBT)) : constant(truth == Truth.TRUE);
    }

    private static List<Set<Node>> constant(boolean holds) {
        return holds ? NOTHING : List.of();
    }

    private static List<Set<Node>> join(boolean isAnd, List<Set<Node>> first, List<Set<Node>> second) {
        List<Set<Node>> joined = new ArrayList<>(isAnd ? List.of() : first);
        for (Set<Node> right : second) {
            for (Set<Node> left : isAnd ? first : NOTHING) {
                Set<Node> both = new HashSet<>(left);
                right.forEach(node -> require(both, node));
                if (joined.stream().noneMatch(both::containsAll)) {
                    joined.removeIf(stronger -> stronger.containsAll(both));
                    joined.add(both);
                }
            }
        }
        return joined;
    }

    /** Of two open windows of one operator, the more demanding is enough: {@code G F<=k} then owes two nodes, not k. */
    private static void require(Set<Node> all, Node node) {
        if (node instanceof Until until && until.from() == 0) {
            for (Node other : all) {
                if (other instanceof Until twin
                        && twin.equals(new Until(until.isRelease(), until.left(), until.right(), 0, twin.to()))) {
                    all.remove(twin);
                    all.add((twin.to() < until.to()) != until.isRelease() ? twin : until);
                    return;
                }
            }
        }
        all.add(node);
    }
}
