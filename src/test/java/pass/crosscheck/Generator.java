package pass.crosscheck;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import pass.crosscheck.Model.Assignment;
import pass.crosscheck.Model.Branch;
import pass.crosscheck.Model.Declared;
import pass.crosscheck.Model.Reward;
import pass.crosscheck.Model.Rule;
import pass.crosscheck.Model.Var;

/** Draws a model, and conditions over its variables. */
final class Generator {
    private static final int MOST_VALUATIONS = 100;

    private final SplittableRandom random;
    private final List<Var> vars = new ArrayList<>();
    private final int modules;
    private final boolean mayOverflow;
    /** How far terms nest. Half of the models are plain, so that a failure has a small example. */
    private final int depth;

    Generator(long seed) {
        random = new SplittableRandom(seed);
        depth = pick(0, 0, 1, 2);
        mayOverflow = chance(8);
        int wanted = between(1, 4);
        modules = between(1, Math.min(3, wanted));
        boolean withReals = chance(8);
        for (int valuations = 1; vars.size() < wanted; ) {
            Declared declared = withReals && chance(2)
                    ? Declared.HALVES
                    : pick(Declared.BOOL, Declared.TIGHT, Declared.TIGHT, Declared.HUGE, Declared.UNBOUNDED);
            int room = (MOST_VALUATIONS / valuations) >> (wanted - vars.size() - 1);
            int size = declared == Declared.BOOL ? 2 : between(2, Math.max(2, Math.min(7, room)));
            int low = declared == Declared.BOOL ? 0 : pick(0, 0, 0, 1, -2);
            int high = low + size - 1;
            vars.add(new Var(vars.size(), vars.size() % modules, declared, low, high, between(low, high)));
            valuations *= size;
        }
    }

    Model model() {
        List<Rule> rules = new ArrayList<>();
        for (int module = 0; module < modules; module++) {
            for (int count = between(1, 5 - modules); count > 0; count--) {
                rules.add(rule(module));
            }
        }
        List<Reward> rewards = new ArrayList<>();
        for (int count = between(1, 3); count > 0; count--) {
            Term amount = chance(2) ? Term.of(between(1, 5)) : number(depth).max(Term.of(0));
            rewards.add(
                    new Reward(chance(2) ? null : pick(rules).action(), chance(2) ? Term.TRUE : condition(), amount));
        }
        return new Model(chance(2), modules, vars, rules, chance(3) ? init() : null, rewards);
    }

    private Term init() {
        Term start = Term.TRUE;
        Term box = Term.TRUE;
        for (Var var : vars) {
            Term atStart = var.atStart();
            start = start.and(atStart);
            if (var.declared() == Declared.HALVES || chance(3)) {
                box = box.and(atStart);
            } else if (var.declared() != Declared.BOOL) {
                box = box.and(within(var, var.term()));
            }
        }
        return chance(2) ? box : box.and(start.infix("|", condition()));
    }

    private Rule rule(int module) {
        Term guard = chance(3) ? Term.TRUE : condition();
        List<Branch> branches = new ArrayList<>();
        for (Term weight : weights()) {
            List<Assignment> assignments = new ArrayList<>();
            for (Var var : vars) {
                if (var.module() != module || chance(3)) {
                    continue;
                }
                Term value = var.declared() == Declared.BOOL ? condition() : next(var);
                boolean overflows = mayOverflow && var.declared() == Declared.TIGHT && chance(2);
                if (var.declared() != Declared.BOOL && !overflows && !isConstantWithin(var, value)) {
                    switch (between(0, 2)) {
                        case 0 -> guard = guard.and(within(var, value));
                        case 1 -> value = value.min(Term.of(var.high())).max(Term.of(var.low()));
                        default -> value = wrap(var, value);
                    }
                }
                assignments.add(new Assignment(var, value));
            }
            branches.add(new Branch(weight, assignments));
        }
        return new Rule(module, modules == 1 ? pick("", "a") : pick("", "", "a", "b"), guard, branches);
    }

    private Term next(Var var) {
        Term own = integer(var);
        return switch (between(0, 5)) {
            case 0, 1 -> Term.of(between(var.low(), var.high()));
            case 2, 3 -> own.infix("+", Term.of(1));
            case 4 -> own.infix("-", Term.of(between(1, 2)));
            default -> number(depth + 1);
        };
    }

    private static boolean isConstantWithin(Var var, Term value) {
        return !value.text().contains("v") && within(var, value).holds(List.of());
    }

    private static Term within(Var var, Term value) {
        return value.infix(">=", Term.of(var.low())).and(value.infix("<=", Term.of(var.high())));
    }

    private static Term wrap(Var var, Term value) {
        Term rest = value.mod(var.high() - var.low() + 1);
        return var.low() == 0 ? rest : rest.infix("+", Term.of(var.low()));
    }

    private List<Term> weights() {
        if (chance(8)) {
            Term first = condition().choose(Term.of(pick(0, 6, 20)), Term.of(pick(30, 45, Model.WHOLE)));
            return List.of(first, Term.of(Model.WHOLE).infix("-", first));
        }
        List<Integer> weights = pick(
                List.of(60), List.of(30, 30), List.of(20, 40), List.of(6, 54), List.of(59, 1), List.of(15, 20, 25));
        return weights.stream().map(Term::of).toList();
    }

    Term condition() {
        return condition(depth);
    }

    private Term condition(int nesting) {
        if (nesting > 0 && chance(2)) {
            Term combined = condition(nesting - 1).infix(pick("&", "&", "|", "|", "=>", "<=>"), condition(nesting - 1));
            return chance(5) ? combined.not() : combined;
        }
        Var var = pick(vars);
        if (var.declared() == Declared.BOOL) {
            return chance(2) ? var.term() : var.term().not();
        }
        Term right = chance(4) ? number(nesting) : Term.of(between(var.low(), var.high()));
        Term left = nesting > 0 && chance(3) ? var.term().infix(pick("+", "-"), number(nesting - 1)) : var.term();
        return left.infix(pick("=", "=", "!=", "<", "<=", ">", ">="), right);
    }

    private Term number(int nesting) {
        if (nesting == 0 || chance(3)) {
            return integer(pick(vars));
        }
        Term left = number(nesting - 1);
        Term right = chance(3) ? Term.of(between(-1, 3)) : number(nesting - 1);
        return switch (between(0, 7)) {
            case 0 -> left.infix("+", right);
            case 1 -> left.infix("-", right);
            case 2 -> Term.of(pick(-1, 2, 3)).infix("*", left);
            case 3 -> left.min(right);
            case 4 -> left.max(right);
            case 5 -> left.mod(between(2, 4));
            case 6 -> left.floorDiv(between(2, 3));
            default -> condition(nesting - 1).choose(left, right);
        };
    }

    /** The variable as a term of type int. */
    private static Term integer(Var var) {
        return switch (var.declared()) {
            case BOOL -> var.term().choose(Term.of(1), Term.of(0));
            case HALVES -> var.term().floorDiv(1);
            default -> var.term();
        };
    }

    boolean chance(int oneIn) {
        return random.nextInt(oneIn) == 0;
    }

    int between(int low, int high) {
        return random.nextInt(low, high + 1);
    }

    @SafeVarargs
    final <T> T pick(T... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
