package pass.simulate;

import java.util.Arrays;
import java.util.function.Predicate;
import pass.model.FaultException;
import pass.model.Interpreter;

/**
 * The moves of a cursor's state, and a random pick among them. The combinations of a synchronisation are never listed:
 * their total weight is the product of the parts' totals, and each part picks for itself. For one thread.
 */
final class Moves {
    private static final double SUM_TOLERANCE = Interpreter.SUM_TOLERANCE.approximate();

    // The latest pick: a rule and one of its branches for each part.
    final int[] pickedRules;
    final int[] pickedBranches;
    int picked;
    /** Whether there was nothing else to pick. */
    boolean wasForced;

    private final Machine machine;
    private final Rule[] rules;
    private final Cursor cursor;
    private final Chance chance;
    /** The enabled rules, in groups: one rule that is alone, or all those of a synchronisation. */
    private final int[] enabled;

    private final int[] groupStarts;
    // Running sums of weights: over the groups, over the enabled rules of each part, and over each rule's branches.
    private final double[] groupSums;
    private final double[] ruleSums;
    private final double[] branchSums;
    private int groups;

    Moves(Machine machine, Cursor cursor, Chance chance) {
        this.machine = machine;
        this.rules = machine.rules;
        this.cursor = cursor;
        this.chance = chance;
        enabled = new int[rules.length];
        pickedRules = new int[rules.length];
        pickedBranches = new int[rules.length];
        groupStarts = new int[rules.length + 1];
        groupSums = new double[rules.length];
        ruleSums = new double[rules.length];
        branchSums = machine.fixedSums.clone();
    }

    /** Finds the moves, and returns their number, or in a CTMC the exit rate. */
    double find() {
        return weigh(cursor.enabled(enabled));
    }

    /** Keeps only these rules, which are of one synchronisation, and tells whether they still make a move. */
    boolean restrict(Predicate<Rule> isAllowed) {
        int[] kept = Arrays.stream(enabled, 0, groupStarts[groups])
                .filter(rule -> isAllowed.test(rules[rule]))
                .toArray();
        System.arraycopy(kept, 0, enabled, 0, kept.length);
        long parts =
                Arrays.stream(kept).map(rule -> rules[rule].part()).distinct().count();
        return weigh(kept.length) > 0
                && parts == rules[kept[0]].synchronisation().parts().size();
    }

    private double weigh(int count) {
        double total = 0;
        int group = 0;
        for (int at = 0; at < count; group++) {
            Rule rule = rules[enabled[at]];
            groupStarts[group] = at;
            if (rule.isAlone()) {
                total += mass(rule);
                at++;
            } else {
                double product = 1;
                do {
                    int part = rules[enabled[at]].part();
                    double sum = 0;
                    do {
                        sum += mass(rules[enabled[at]]);
                        ruleSums[at++] = sum;
                    } while (at < count && rules[enabled[at]].part() == part);
                    product *= sum;
                } while (at < count && rules[enabled[at]].move() == rule.move());
                total += product;
            }
            groupSums[group] = total;
        }
        groups = group;
        groupStarts[group] = count;
        if (!Double.isFinite(total)) {
            throw new FaultException(rules[enabled[0]].command().span(), "the exit rate does not fit in a double");
        }
        return total;
    }

    private double mass(Rule rule) {
        return machine.isContinuous ? weighBranches(rule) : 1;
    }

    private double weighBranches(Rule rule) {
        if (!rule.isFixed()) {
            evaluateWeights(rule);
        }
        return branchSums[rule.firstBranch() + rule.weights().length - 1];
    }

    private void evaluateWeights(Rule rule) {
        int at = rule.firstBranch();
        double sum = 0;
        boolean isSuspect = false;
        for (Term term : rule.weights()) {
            double weight = cursor.real(term);
            isSuspect |= weight < 0;
            sum += weight;
            branchSums[at++] = sum;
        }
        if (isSuspect || (!machine.isContinuous && Math.abs(sum - 1) > SUM_TOLERANCE)) {
            machine.weighExactly(rule.command(), cursor.snapshot(), branchSums, rule.firstBranch());
        }
    }

    /** Picks one of the moves found, which must have some weight, and one of its outcomes. */
    void pick() {
        int group = groups == 1 ? 0 : chance.pick(groupSums, 0, groups);
        int limit = groupStarts[group + 1];
        boolean isForced = groups == 1;
        int parts = 0;
        for (int at = groupStarts[group], end; at < limit; at = end) {
            int part = rules[enabled[at]].part();
            end = at + 1;
            while (end < limit && rules[enabled[end]].part() == part) {
                end++;
            }
            int number = enabled[end == at + 1 ? at : chance.pick(ruleSums, at, end)];
            Rule rule = rules[number];
            if (!machine.isContinuous && !rule.isFixed()) {
                evaluateWeights(rule);
            }
            int first = rule.firstBranch();
            int branches = rule.weights().length;
            isForced &= end == at + 1 && branches == 1;
            pickedRules[parts] = number;
            pickedBranches[parts++] = branches == 1 ? 0 : chance.pick(branchSums, first, first + branches) - first;
        }
        picked = parts;
        wasForced = isForced;
    }

    /** Whether surely no outcome of the moves found changes the state. */
    boolean areAllIdle() {
        try {
            return Arrays.stream(enabled, 0, groupStarts[groups]).allMatch(rule -> isIdle(rules[rule]));
        } catch (FaultException onlyIfTaken) {
            return false;
        }
    }

    private boolean isIdle(Rule rule) {
        for (int branch = 0; branch < rule.weights().length; branch++) {
            for (Rule.Write write :
                    cursor.real(rule.weights()[branch]) == 0 ? new Rule.Write[0] : rule.writes()[branch]) {
                if (write.value().expr().isRandom() || cursor.bits(write.value()) != cursor.state[write.slot()]) {
                    return false;
                }
            }
        }
        return true;
    }
}
