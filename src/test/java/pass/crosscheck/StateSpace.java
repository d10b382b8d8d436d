package pass.crosscheck;

import static com.google.common.collect.Lists.cartesianProduct;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;
import pass.crosscheck.Model.Assignment;
import pass.crosscheck.Model.Branch;
import pass.crosscheck.Model.Reward;
import pass.crosscheck.Model.Rule;
import pass.crosscheck.Model.Var;

/** The states that a model reaches up to those that decide a property, numbered with the initial ones first. */
final class StateSpace {
    /** A choice in a state, with the reward for the state and the move. Only positive probabilities are listed. */
    record Move(BigFraction reward, Map<Integer, BigFraction> successors) {}

    private final Model model;
    private final List<List<Integer>> states = new ArrayList<>();
    private final Map<List<Integer>, Integer> numbers = new HashMap<>();
    private final List<List<Move>> moves = new ArrayList<>();
    private final int initialCount;
    private boolean isFaulty;

    StateSpace(Model model, Term decided) {
        this.model = model;
        if (model.init() == null) {
            number(model.vars().stream().map(Var::start).toList());
        } else {
            List<List<Integer>> ranges = model.vars().stream()
                    .map(var ->
                            IntStream.rangeClosed(var.low(), var.high()).boxed().toList())
                    .toList();
            cartesianProduct(ranges).stream().filter(model.init()::holds).forEach(this::number);
        }
        initialCount = states.size();
        while (moves.size() < states.size() && !isFaulty) {
            List<Integer> state = states.get(moves.size());
            List<Move> enabled = decided.holds(state) ? List.of() : enabledMoves(state);
            if (enabled.isEmpty()) {
                BigFraction reward = decided.holds(state) ? BigFraction.ZERO : reward(state, null);
                enabled = List.of(new Move(reward, Map.of(moves.size(), BigFraction.ONE)));
            }
            moves.add(model.isChain() ? List.of(average(enabled)) : enabled);
        }
    }

    private StateSpace(StateSpace whole, IntFunction<List<Move>> movesOf) {
        model = whole.model;
        states.addAll(whole.states);
        numbers.putAll(whole.numbers);
        initialCount = whole.initialCount;
        for (int state = 0; state < states.size(); state++) {
            moves.add(movesOf.apply(state));
        }
    }

    /** The same states, of which these are never left. */
    StateSpace stoppedAt(IntPredicate isDecided) {
        return new StateSpace(
                this,
                state -> isDecided.test(state)
                        ? List.of(new Move(BigFraction.ZERO, Map.of(state, BigFraction.ONE)))
                        : moves(state));
    }

    /** The chain that a strategy leaves. */
    StateSpace following(IntFunction<Move> strategy) {
        return new StateSpace(this, state -> List.of(strategy.apply(state)));
    }

    /** A term that holds in these states. */
    Term where(IntPredicate holds) {
        return new Term("", state -> holds.test(number(state)) ? 1 : 0);
    }

    /** Without the rewards of actions. */
    BigFraction stateReward(int state) {
        return reward(states.get(state), null);
    }

    int size() {
        return states.size();
    }

    int initialCount() {
        return initialCount;
    }

    /** Whether a variable can leave its range. If so, the space is incomplete. */
    boolean isFaulty() {
        return isFaulty;
    }

    List<Integer> state(int number) {
        return states.get(number);
    }

    List<Move> moves(int number) {
        return moves.get(number);
    }

    private int number(List<Integer> state) {
        return numbers.computeIfAbsent(state, unseen -> {
            states.add(unseen);
            return states.size() - 1;
        });
    }

    private List<Move> enabledMoves(List<Integer> state) {
        List<Move> enabled = new ArrayList<>();
        Map<String, List<Rule>> byAction = model.rules().stream()
                .collect(Collectors.groupingBy(Rule::action, LinkedHashMap::new, Collectors.toList()));
        byAction.forEach((action, rules) -> {
            // Commands without an action are alternatives; those with one need a partner in each module that has it.
            List<List<Rule>> parts = rules.stream()
                    .collect(Collectors.groupingBy(rule -> action.isEmpty() ? 0 : rule.module()))
                    .values()
                    .stream()
                    .map(part -> part.stream()
                            .filter(rule -> rule.guard().holds(state))
                            .toList())
                    .toList();
            cartesianProduct(parts).forEach(together -> enabled.add(move(state, action, together)));
        });
        return enabled;
    }

    private Move move(List<Integer> state, String action, List<Rule> together) {
        Map<Integer, BigFraction> successors = new HashMap<>();
        for (List<Branch> branches :
                cartesianProduct(together.stream().map(Rule::branches).toList())) {
            BigFraction probability = BigFraction.ONE;
            List<Integer> next = new ArrayList<>(state);
            for (Branch branch : branches) {
                probability =
                        probability.multiply(BigFraction.of(branch.weight().in(state), Model.WHOLE));
                for (Assignment assignment : branch.assignments()) {
                    next.set(assignment.target().index(), assignment.value().in(state));
                }
            }
            if (probability.signum() > 0) {
                isFaulty |= model.vars().stream()
                        .anyMatch(var -> next.get(var.index()) < var.low() || next.get(var.index()) > var.high());
                successors.merge(number(next), probability, BigFraction::add);
            }
        }
        return new Move(reward(state, action), successors);
    }

    private BigFraction reward(List<Integer> state, String action) {
        int halves = 0;
        for (Reward reward : model.rewards()) {
            if ((reward.action() == null || reward.action().equals(action))
                    && reward.guard().holds(state)) {
                halves += reward.amount().in(state);
            }
        }
        return BigFraction.of(halves, 2);
    }

    private static Move average(List<Move> moves) {
        BigFraction reward = BigFraction.ZERO;
        Map<Integer, BigFraction> successors = new HashMap<>();
        for (Move move : moves) {
            reward = reward.add(move.reward().divide(moves.size()));
            move.successors().forEach((to, p) -> successors.merge(to, p.divide(moves.size()), BigFraction::add));
        }
        return new Move(reward, successors);
    }
}
