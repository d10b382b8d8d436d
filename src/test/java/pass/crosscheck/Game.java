package pass.crosscheck;

import static com.google.common.collect.Lists.cartesianProduct;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import pass.crosscheck.Model.Assignment;
import pass.crosscheck.Model.Branch;
import pass.crosscheck.Model.Declared;
import pass.crosscheck.Model.Reward;
import pass.crosscheck.Model.Rule;
import pass.crosscheck.Model.Var;
import pass.crosscheck.StateSpace.Move;

/**
 * A small game over a location and a counter, and a coalition in it. The first location is the goal, the second a trap,
 * and each of the others belongs to one of three players.
 */
final class Game {
    private static final int PLAYERS = 3;
    private static final int MOST_PAIRS = 64;

    final Model model;
    final Term goal;
    final StateSpace space;
    private final List<Integer> owners = new ArrayList<>();
    private final List<Integer> coalition = new ArrayList<>();
    private final Generator random;

    private Game(Generator random) {
        this.random = random;
        int last = random.between(3, 5);
        Var location = new Var(0, 0, random.pick(Declared.TIGHT, Declared.UNBOUNDED), 0, last, 2);
        Var counter = new Var(
                1, 0, random.pick(Declared.TIGHT, Declared.HUGE, Declared.UNBOUNDED), 0, random.between(1, 3), 0);
        List<Rule> rules = new ArrayList<>();
        List<Reward> rewards = new ArrayList<>();
        for (int at = 0; at <= last; at++) {
            owners.add(random.between(0, PLAYERS - 1));
            Term here = location.term().infix("=", Term.of(at));
            for (int count = at < 2 ? 0 : random.pick(1, 2, 2, 2, 3); count > 0; count--) {
                Term limit = counter.term().infix(random.pick("<", ">="), Term.of(counter.high()));
                String action = "p" + owners.get(at) + "_" + rules.size();
                rules.add(new Rule(
                        0,
                        action,
                        count > 1 && random.chance(2) ? here.and(limit) : here,
                        branches(location, counter)));
                if (random.chance(3)) {
                    rewards.add(new Reward(action, Term.TRUE, random.pick(Term.of(1), Term.of(4), counter.term())));
                }
            }
        }
        IntStream.range(0, PLAYERS).filter(player -> random.chance(2)).forEach(coalition::add);
        model = new Model(false, 1, List.of(location, counter), rules, null, rewards, players(rules));
        goal = location.term().infix("=", Term.of(0));
        space = new StateSpace(model, goal);
    }

    /** One in which both sides have choices, but not too many. */
    static Game draw(Generator random) {
        while (true) {
            Game game = new Game(random);
            long ours = game.count(game::isOurs);
            long theirs = game.count(state -> !game.isOurs(state));
            if (ours * theirs <= MOST_PAIRS && (Math.min(ours, theirs) > 1 || random.chance(20))) {
                return game;
            }
        }
    }

    /** Half of the moves are certain and stay among the players' locations, so that end components are common. */
    private List<Branch> branches(Var location, Var counter) {
        boolean isCertain = random.chance(2);
        List<Branch> branches = new ArrayList<>();
        for (int weight :
                isCertain ? List.of(60) : random.pick(List.of(30, 30), List.of(20, 40), List.of(15, 20, 25))) {
            Term next = random.pick(
                    counter.term(),
                    counter.term(),
                    Term.of(0),
                    counter.term().infix("+", Term.of(1)).min(Term.of(counter.high())));
            int target = random.between(isCertain ? 2 : 0, location.high());
            Assignment move = new Assignment(location, Term.of(target == 1 && random.chance(2) ? 0 : target));
            branches.add(new Branch(Term.of(weight), List.of(move, new Assignment(counter, next))));
        }
        return branches;
    }

    private static List<String> players(List<Rule> rules) {
        return IntStream.range(0, PLAYERS)
                .mapToObj(player -> rules.stream()
                        .filter(rule -> rule.action().startsWith("p" + player))
                        .map(rule -> "[" + rule.action() + "]")
                        .collect(joining(", ", "player p" + player + " ", " endplayer")))
                .toList();
    }

    /** With its members by name or by number. */
    String coalitionText() {
        return coalition.stream()
                .map(player -> random.chance(2) ? "p" + player : "" + (player + 1))
                .collect(joining(",", "<<", ">> "));
    }

    boolean isOurs(int state) {
        return coalition.contains(owners.get(space.state(state).get(0)));
    }

    boolean isGoal(int state) {
        return goal.holds(space.state(state));
    }

    /** What the coalition can ensure in the initial state: its best strategy against the others' best answer. */
    Exact enumerate(boolean maximise, Function<StateSpace, Exact> worth) {
        List<Exact> ensured = new ArrayList<>();
        for (List<Move> ours : strategies(this::isOurs)) {
            List<Exact> answers = new ArrayList<>();
            for (List<Move> theirs : strategies(state -> !isOurs(state))) {
                answers.add(worth.apply(space.following(state -> (isOurs(state) ? ours : theirs).get(state))));
            }
            ensured.add(maximise ? Collections.min(answers) : Collections.max(answers));
        }
        return maximise ? Collections.max(ensured) : Collections.min(ensured);
    }

    /** Whether the two sides, each with a choice, can pass a run back and forth for ever. */
    boolean hasSharedEndComponent() {
        return IntStream.range(0, space.size())
                .anyMatch(state -> isOurs(state)
                        && space.moves(state).size() > 1
                        && IntStream.range(0, space.size())
                                .anyMatch(other -> !isOurs(other)
                                        && space.moves(other).size() > 1
                                        && canPass(state, other)
                                        && canPass(other, state)));
    }

    private boolean canPass(int from, int to) {
        return space.moves(from).stream()
                .anyMatch(move -> move.successors().keySet().equals(Set.of(to)));
    }

    private long count(IntPredicate side) {
        return IntStream.range(0, space.size())
                .filter(side)
                .mapToLong(state -> space.moves(state).size())
                .reduce(1, (a, b) -> a * b);
    }

    private List<List<Move>> strategies(IntPredicate side) {
        return cartesianProduct(IntStream.range(0, space.size())
                .mapToObj(state -> side.test(state)
                        ? space.moves(state)
                        : space.moves(state).subList(0, 1))
                .toList());
    }
}
