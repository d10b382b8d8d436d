package pass.ltl;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A small random model over one variable. Its nodes also tell whether the last action was "go": node 2s+1 is the state
 * s after that action, and node 2s the state s otherwise. A state without commands is a deadlock.
 */
record Sample(String kind, List<List<Rule>> rules, int whereA, int whereB) {
    /** Goes to one target with probability 1/4 and to the other with 3/4. */
    record Rule(boolean isGo, int rare, int common) {}

    record Move(boolean isGo, Map<Integer, BigFraction> successors) {}

    static Sample random(Random random, String kind, int states, boolean hasChance) {
        List<List<Rule>> rules = new ArrayList<>();
        for (int state = 0; state < states; state++) {
            List<Rule> own = new ArrayList<>();
            for (int count = random.nextInt(10) == 0 ? 0 : kind.equals("mdp") ? 1 + random.nextInt(2) : 1;
                    count > 0;
                    count--) {
                int rare = state == 0 ? random.nextInt(states) : target(random, state, states);
                int common = hasChance && (state == 0 || random.nextInt(3) > 0) ? target(random, state, states) : rare;
                own.add(new Rule(random.nextBoolean(), rare, common));
            }
            rules.add(own);
        }
        return new Sample(kind, rules, random.nextInt(1, 1 << states), random.nextInt(1, 1 << states));
    }

    /** Odd and even states mostly keep among themselves, which gives several end components. */
    private static int target(Random random, int state, int states) {
        int target = random.nextInt(1, states);
        return state == 0 || target % 2 == state % 2 ? target : random.nextInt(8) == 0 ? random.nextInt(states) : state;
    }

    int nodes() {
        return 2 * rules.size();
    }

    boolean holds(char atom, int node) {
        return atom == '@' ? node % 2 == 1 : ((atom == 'a' ? whereA : whereB) >> (node / 2) & 1) == 1;
    }

    List<Move> moves(int node) {
        List<Move> moves = new ArrayList<>();
        for (Rule rule : rules.get(node / 2)) {
            Map<Integer, BigFraction> successors = new TreeMap<>();
            successors.put(2 * rule.rare + (rule.isGo ? 1 : 0), BigFraction.of(1, 4));
            successors.merge(2 * rule.common + (rule.isGo ? 1 : 0), BigFraction.of(3, 4), BigFraction::add);
            moves.add(new Move(rule.isGo, successors));
        }
        return moves.isEmpty() ? List.of(new Move(false, Map.of(node / 2 * 2, BigFraction.ONE))) : moves;
    }

    /** The reward "cost" of a step, in halves. */
    int cost(int node, Move move) {
        return 1 + (holds('a', node) ? 2 : 0) + (move.isGo ? 1 : 0);
    }

    String text(String type) {
        StringBuilder text =
                new StringBuilder(kind + "\nmodule m\n  s : " + type + " init 0;\n  [go] false -> true;\n");
        for (int state = 0; state < rules.size(); state++) {
            for (Rule rule : rules.get(state)) {
                text.append("  [%s] s=%d -> 1/4:(s'=%d) + 3/4:(s'=%d);\n"
                        .formatted(rule.isGo ? "go" : "", state, rule.rare, rule.common));
            }
        }
        return text + "endmodule\nlabel \"a\" = " + condition('a') + ";\nlabel \"b\" = " + condition('b') + ";\n"
                + "rewards \"cost\" true : 0.5; " + condition('a') + " : 1; [go] true : 0.5; endrewards\n";
    }

    private String condition(char atom) {
        return IntStream.range(0, rules.size())
                .filter(state -> holds(atom, 2 * state))
                .mapToObj(state -> "s=" + state)
                .collect(joining(" | "));
    }
}
