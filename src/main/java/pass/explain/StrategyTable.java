package pass.explain;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import pass.abstraction.Abstraction;
import pass.abstraction.Cell;
import pass.explore.StateSpace;
import pass.model.Budget;
import pass.model.Direction;
import pass.model.Expr;
import pass.model.Player;
import pass.model.Program;
import pass.model.Valuation;
import pass.model.Variable;
import pass.refine.Round;

/**
 * Checked strategies. There is a row for each state with a choice that a run can reach before the property is decided,
 * if the side that moves there follows its rows.
 */
public final class StrategyTable {
    /**
     * The move for some states.
     *
     * @param values those of the {@link #variables}
     * @param cells one for each of the {@link #terms}
     * @param player empty outside a game
     */
    public record Row(Valuation values, List<Cell> cells, String player, Decision decision) {}

    /**
     * What a side achieves whatever the others do, in the terms of the answer: of a range, the worse end.
     *
     * @param players none outside a game
     * @param bound a lower bound if the wish is for a maximum, and else an upper bound
     */
    public record Guarantee(List<String> players, Direction wish, double bound) {}

    private final Program program;
    private final StateSpace space;
    private final @Nullable Abstraction abstraction;
    private final List<Variable> variables;
    private final List<Guarantee> guarantees = new ArrayList<>();
    private final int[] states;
    private final Decision[] decisions;

    StrategyTable(SolvedGame solved, Synthesis synthesis, Budget budget) {
        program = solved.program();
        space = solved.space();
        Round round = solved.round();
        abstraction = round == null ? null : round.abstraction();
        variables = solved.task().program().variables().stream()
                .filter(variable ->
                        round == null || round.abstraction().precision().exact().contains(variable))
                .toList();
        Profile profile = synthesis.profile();
        BitSet listed = new BitSet();
        for (Synthesis.Side side : synthesis.sides()) {
            listed.or(profile.choicesMet(synthesis.statesOf(side.wish())));
            guarantees.add(new Guarantee(players(solved, side.wish()), side.wish(), side.guarantee()));
        }
        states = listed.stream().toArray();
        decisions = new Decision[states.length];
        Map<List<Object>, Decision> distinct = new HashMap<>();
        for (int i = 0; i < states.length; i++) {
            budget.check();
            Decision decision = solved.decision(states[i], profile.rows().applyAsLong(states[i]));
            decisions[i] = distinct.computeIfAbsent(decision.key(), unused -> decision);
        }
    }

    private List<String> players(SolvedGame solved, Direction wish) {
        boolean isOpposed = wish != solved.task().query().direction();
        List<String> names = new ArrayList<>();
        for (int player = 0; player < program.players().size(); player++) {
            if (solved.task().query().opponents().contains(player) == isOpposed) {
                names.add(program.players().get(player).name());
            }
        }
        return names;
    }

    public Program program() {
        return program;
    }

    /** Those whose values the rows tell. */
    public List<Variable> variables() {
        return variables;
    }

    /** Those of which the rows tell a range. A bool in them is an int of the same name. */
    public List<Expr> terms() {
        return abstraction == null
                ? List.of()
                : abstraction.cellEnds(space.state(0)).stream().map(Cell::term).toList();
    }

    public List<Guarantee> guarantees() {
        return guarantees;
    }

    public int size() {
        return states.length;
    }

    public Row row(int index) {
        long[] state = space.state(states[index]);
        int owner = space.game().owner(states[index]);
        return new Row(
                space.layout().unpack(state),
                abstraction == null ? List.of() : abstraction.cellEnds(state),
                owner == Player.NOBODY ? "" : program.players().get(owner).name(),
                decisions[index]);
    }
}
