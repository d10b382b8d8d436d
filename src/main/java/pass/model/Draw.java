package pass.model;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import pass.model.Command.Assignment;
import pass.model.Command.Branch;
import pass.model.Expr.Apply;
import pass.model.Expr.Literal;

/**
 * The parts of an {@link Op#DRAW}: a real number that an update draws at random.
 *
 * @param serial numbers the draws of a program from 0. Copies of a draw have one value in a step
 */
public record Draw(Distribution distribution, int serial, List<Expr> parameters) {
    /** An update with more is not split into its outcomes. */
    private static final int MOST_COINS = 10;

    public static Draw of(Apply apply) {
        List<Expr> args = apply.args();
        return new Draw(Distribution.values()[number(args.get(0))], number(args.get(1)), args.subList(2, args.size()));
    }

    private static int number(Expr literal) {
        return (int) ((Literal) literal).value().toLong();
    }

    public Expr expr() {
        List<Expr> args = new ArrayList<>(List.of(Exprs.of(distribution.ordinal()), Exprs.of(serial)));
        args.addAll(parameters);
        return Exprs.apply(Op.DRAW, args);
    }

    /** The draws of some assignments, each after those in its parameters. */
    public static Set<Draw> in(List<Assignment> assignments) {
        Set<Draw> found = new LinkedHashSet<>();
        for (Assignment assignment : assignments) {
            if (assignment.value().isRandom()) {
                collect(assignment.value(), found, Collections.newSetFromMap(new IdentityHashMap<>()));
            }
        }
        return found;
    }

    private static void collect(Expr expr, Set<Draw> found, Set<Expr> visited) {
        if (expr instanceof Apply apply && apply.isRandom() && visited.add(apply)) {
            apply.args().forEach(arg -> collect(arg, found, visited));
            if (apply.op() == Op.DRAW) {
                found.add(of(apply));
            }
        }
    }

    /** Throws {@link InputException} at the first draw of a program: no engine but simulation can take one. */
    public static void refuse(Program program) {
        for (Command command : program.commands()) {
            for (Branch branch : command.branches()) {
                for (Assignment assignment : branch.assignments()) {
                    if (assignment.value().isRandom()) {
                        boolean isFinite = in(branch.assignments()).stream().allMatch(Draw::isCoin);
                        throw new InputException(
                                assignment.span(),
                                isFinite
                                        ? "the exact engines take at most " + MOST_COINS + " draws in one update"
                                        : "the exact engines cannot take a draw from a continuous distribution",
                                "hint: --engine=simulation can");
                    }
                }
            }
        }
    }

    /** A branch for each outcome of the update's Bernoulli draws, so that every engine can take them. */
    public static List<Branch> split(Branch branch) {
        List<Draw> coins =
                in(branch.assignments()).stream().filter(Draw::isCoin).toList();
        for (Draw coin : coins.size() > MOST_COINS ? List.<Draw>of() : coins) {
            Expr chance = coin.chanceIn(branch);
            if (!chance.isRandom()) {
                List<Branch> outcomes = new ArrayList<>(split(coin.outcome(branch, Rational.ONE, chance)));
                outcomes.addAll(split(coin.outcome(branch, Rational.ZERO, Exprs.subtract(Exprs.of(1), chance))));
                return outcomes;
            }
        }
        return List.of(branch);
    }

    private boolean isCoin() {
        return distribution == Distribution.BERNOULLI;
    }

    /** The parameter where the branch makes this draw, and 0 elsewhere, because it may have no value there. */
    private Expr chanceIn(Branch branch) {
        IdentityHashMap<Expr, Expr> known = new IdentityHashMap<>();
        Expr isMade = Exprs.or(branch.assignments().stream()
                .map(assignment -> isMadeBy(assignment.value(), known))
                .toList());
        Expr isTaken = Exprs.not(Exprs.eq(branch.weight(), Exprs.of(0)));
        return Exprs.ite(Exprs.and(isTaken, isMade), parameters.get(0), Exprs.of(0));
    }

    private Expr isMadeBy(Expr expr, IdentityHashMap<Expr, Expr> known) {
        if (!(expr instanceof Apply apply) || !apply.isRandom()) {
            return Exprs.FALSE;
        } else if (isAt(apply)) {
            return Exprs.TRUE;
        } else if (!known.containsKey(apply)) {
            Expr isMade = Exprs.FALSE;
            for (int i = 0; i < apply.args().size() && !isMade.equals(Exprs.TRUE); i++) {
                Expr inside = isMadeBy(apply.arg(i), known);
                isMade = inside.equals(Exprs.FALSE) ? isMade : Exprs.or(isMade, Exprs.and(evaluates(apply, i), inside));
            }
            known.put(apply, isMade);
        }
        return known.get(apply);
    }

    private static Expr evaluates(Apply apply, int operand) {
        return switch (apply.op()) {
            case AND -> Exprs.and(apply.args().subList(0, operand));
            case OR -> Exprs.not(Exprs.or(apply.args().subList(0, operand)));
            case ITE -> operand == 0 ? Exprs.TRUE : operand == 1 ? apply.arg(0) : Exprs.not(apply.arg(0));
            default -> Exprs.TRUE;
        };
    }

    private Branch outcome(Branch branch, Rational value, Expr chance) {
        IdentityHashMap<Expr, Expr> known = new IdentityHashMap<>();
        List<Assignment> assignments = new ArrayList<>();
        for (Assignment assignment : branch.assignments()) {
            Expr fixed = replace(assignment.value(), new Literal(Type.REAL, value), known);
            assignments.add(new Assignment(assignment.variable(), fixed, assignment.span()));
        }
        return new Branch(Exprs.multiply(branch.weight(), chance), List.copyOf(assignments), branch.span());
    }

    private Expr replace(Expr expr, Literal value, IdentityHashMap<Expr, Expr> known) {
        if (!(expr instanceof Apply apply) || !apply.isRandom()) {
            return expr;
        } else if (isAt(apply)) {
            return value;
        } else if (!known.containsKey(apply)) {
            known.put(
                    apply,
                    apply.with(apply.args().stream()
                            .map(arg -> replace(arg, value, known))
                            .toList()));
        }
        return known.get(apply);
    }

    private boolean isAt(Apply apply) {
        return apply.op() == Op.DRAW && of(apply).serial == serial;
    }
}
