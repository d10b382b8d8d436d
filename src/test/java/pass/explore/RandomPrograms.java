package pass.explore;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import pass.model.Command;
import pass.model.Command.Assignment;
import pass.model.Command.Branch;
import pass.model.Direction;
import pass.model.Expr;
import pass.model.Exprs;
import pass.model.Op;
import pass.model.Payoff;
import pass.model.Program;
import pass.model.Program.Condition;
import pass.model.Program.Kind;
import pass.model.Program.Synchronisation;
import pass.model.Query;
import pass.model.Rational;
import pass.model.Rewards;
import pass.model.Span;
import pass.model.Type;
import pass.model.Valuation;
import pass.model.Variable;

/** A seeded random program and query. A wild one has every operator, huge numbers, real variables and faults. */
final class RandomPrograms {
    private static final List<String> ACTIONS = List.of("", "a", "b");

    final List<Variable> variables = new ArrayList<>();
    final Program program;
    final Query query;
    private final Random random;
    private final boolean isWild;
    private final boolean isSparse;
    private int commands;

    /** What expressions may read at the moment. */
    private List<Variable> scope = variables;

    /** Only small variables. Modules mostly keep to themselves, and often ignore a variable: there is much to slice. */
    static RandomPrograms sparse(long seed) {
        return new RandomPrograms(seed, false, true);
    }

    static RandomPrograms dense(long seed, boolean isWild) {
        return new RandomPrograms(seed, isWild, false);
    }

    private RandomPrograms(long seed, boolean isWild, boolean isSparse) {
        this.isSparse = isSparse;
        this.random = new Random(seed * 0x9E3779B97F4A7C15L);
        this.isWild = isWild;
        Kind kind = pick(List.of(Kind.values()));
        List<List<Variable>> modules = new ArrayList<>();
        for (int module = random.nextInt(3); module >= 0; module--) {
            int first = variables.size();
            for (int i = random.nextInt(3); i >= 0; i--) {
                variables.add(newVariable("v" + variables.size()));
            }
            modules.add(List.copyOf(variables.subList(first, variables.size())));
        }
        List<Synchronisation> synchronisations = new ArrayList<>();
        for (String action : ACTIONS) {
            List<List<Command>> parts = new ArrayList<>();
            modules.forEach(own -> parts.add(part(action, own, kind)));
            if (action.isEmpty()) {
                parts.forEach(part -> synchronisations.add(new Synchronisation(action, List.of(part))));
            } else {
                synchronisations.add(new Synchronisation(action, parts));
            }
        }
        scope = isSparse ? variables.subList(0, 1) : variables;
        List<Condition> invariants =
                oneIn(6) ? List.of(new Condition(Exprs.or(bool(1), bool(1), bool(1)), Span.NONE)) : List.of();
        program = new Program(
                kind,
                variables,
                synchronisations,
                new Condition(init(), Span.NONE),
                Map.of(),
                List.of(),
                List.of(),
                invariants,
                List.of());
        Expr stay = oneIn(3) ? Exprs.or(bool(1), bool(1)) : Exprs.TRUE;
        query = new Query(
                Payoff.REWARD, Direction.MAX, stay, Exprs.and(bool(1), bool(0), bool(0)), rewards(), Span.NONE);
    }

    /** Any state, reachable or not. */
    Valuation state() {
        Map<Variable, Rational> values = new HashMap<>();
        variables.forEach(variable -> values.put(variable, value(variable)));
        return Valuation.of(values);
    }

    Expr bool(int depth) {
        if (depth == 0) {
            Variable variable = pick(scope);
            return variable.type() == Type.BOOL
                    ? oneIn(2) ? variable : Exprs.not(variable)
                    : Exprs.apply(pick(List.of(Op.EQ, Op.EQ, Op.LE, Op.LT)), variable, Exprs.of(value(variable)));
        }
        return switch (random.nextInt(9)) {
            case 0 -> Exprs.not(bool(depth - 1));
            case 1 -> Exprs.and(bool(depth - 1), bool(depth - 1));
            case 2 -> Exprs.or(bool(depth - 1), bool(depth - 1), bool(0));
            case 3 -> Exprs.ite(bool(0), bool(depth - 1), bool(depth - 1));
            case 4 -> Exprs.eq(bool(depth - 1), bool(0));
            case 5 -> Exprs.apply(pick(List.of(Op.EQ, Op.LE, Op.LT)), real(depth), number(depth - 1));
            default -> Exprs.apply(pick(List.of(Op.EQ, Op.LE, Op.LT)), integer(depth), integer(depth - 1));
        };
    }

    Expr integer(int depth) {
        if (depth == 0) {
            Variable variable = pick(scope);
            if (isWild && oneIn(40)) {
                return Exprs.of(Rational.of(BigInteger.ONE.shiftLeft(61 + random.nextInt(4))));
            }
            return variable.type() == Type.INT && !oneIn(3) ? variable : Exprs.of(random.nextInt(6) - 1);
        }
        return switch (random.nextInt(isWild ? 11 : 8)) {
            case 0, 1 -> Exprs.add(integer(depth - 1), integer(0));
            case 2 -> Exprs.subtract(integer(depth - 1), integer(0));
            case 3 -> Exprs.apply(pick(List.of(Op.MUL, Op.MIN, Op.MAX)), integer(depth - 1), integer(depth - 1));
            case 4 -> Exprs.ite(bool(depth - 1), integer(depth - 1), integer(0));
            case 5 -> Exprs.apply(Op.MOD, integer(depth - 1), isWild && oneIn(3) ? integer(0) : Exprs.of(3));
            case 6, 7 -> integer(0);
            case 8 -> Exprs.apply(Op.FLOOR, real(depth));
            case 9 -> Exprs.apply(Op.FLOOR, Exprs.apply(Op.DIV, integer(depth - 1), integer(0)));
            default -> Exprs.apply(Op.POW, integer(0), Exprs.apply(Op.MIN, integer(0), Exprs.of(3)));
        };
    }

    private Expr real(int depth) {
        if (depth == 0) {
            Variable variable = pick(scope);
            return variable.type() == Type.REAL ? variable : Exprs.of(Rational.of(random.nextInt(9) - 2, 6));
        }
        return switch (random.nextInt(isWild ? 12 : 8)) {
            case 0, 1, 2 -> Exprs.apply(Op.DIV, number(depth - 1), Exprs.of(pick(List.of(2, 3, -4))));
            case 3, 4, 5 ->
                Exprs.apply(pick(List.of(Op.ADD, Op.MUL, Op.MIN, Op.MAX)), real(depth - 1), number(depth - 1));
            case 6, 7 -> Exprs.ite(bool(0), real(depth - 1), integer(0));
            case 8, 9 -> Exprs.apply(Op.DIV, number(depth - 1), number(0));
            case 10 ->
                Exprs.apply(Op.POW, Exprs.widen(number(0), Type.REAL), Exprs.of(Rational.of(random.nextInt(5) - 1, 2)));
            default -> Exprs.apply(Op.LOG, number(0), Exprs.of(2));
        };
    }

    private Expr number(int depth) {
        return oneIn(2) ? integer(depth) : real(depth);
    }

    private Variable newVariable(String name) {
        int low = random.nextInt(3) - 1;
        return switch (random.nextInt(isWild ? 9 : 6)) {
            case 0, 1 -> Variable.bool(name);
            case 6 -> new Variable(name, Type.INT, null);
            case 7 -> new Variable(name, Type.REAL, null);
            case 8 -> Variable.bounded(name, -(1L << 40), pick(List.of(1L << 40, Long.MAX_VALUE)));
            default -> Variable.bounded(name, low, low + random.nextInt(5));
        };
    }

    private Rational value(Variable variable) {
        Variable.Range range = variable.range();
        if (variable.type() == Type.REAL) {
            return Rational.of(random.nextInt(9) - 2, 2);
        } else if (range != null && range.size() < 100) {
            return Rational.of(range.low() + random.nextLong(range.size()));
        }
        long extreme = range != null ? range.high() : pick(List.of(Long.MIN_VALUE, Long.MAX_VALUE, 1L << 32));
        return Rational.of(oneIn(6) ? extreme : random.nextInt(6) - 2);
    }

    private Expr init() {
        List<Expr> conjuncts = new ArrayList<>();
        List<Variable> before = scope;
        scope = variables;
        for (Variable variable : variables) {
            if (variable.size() > 100 || !oneIn(4)) {
                conjuncts.add(Exprs.eq(variable, new Expr.Literal(variable.type(), value(variable))));
            }
        }
        conjuncts.add(oneIn(5) ? Exprs.or(bool(0), bool(0)) : Exprs.TRUE);
        scope = before;
        return Exprs.and(conjuncts);
    }

    private List<Command> part(String action, List<Variable> own, Kind kind) {
        List<Command> part = new ArrayList<>();
        for (int i = random.nextInt(action.isEmpty() ? 5 : 3); i >= 0; i--) {
            scope = !isSparse || oneIn(20) ? variables : oneIn(6) ? own : own.subList(0, 1);
            Expr guard = oneIn(5) ? Exprs.TRUE : oneIn(2) ? bool(0) : Exprs.and(bool(0), bool(random.nextInt(3)));
            List<Branch> branches = new ArrayList<>();
            for (Expr weight : weights(kind)) {
                List<Assignment> assignments = new ArrayList<>();
                own.stream().filter(unused -> oneIn(2)).forEach(variable -> assignments.add(assignment(variable)));
                branches.add(new Branch(weight, assignments, Span.NONE));
            }
            scope = isSparse ? own : variables;
            Expr split = oneIn(6) ? bool(0) : Exprs.TRUE;
            for (Expr side : split.equals(Exprs.TRUE) ? List.of(split) : List.of(split, Exprs.not(split))) {
                part.add(new Command(
                        commands++, "of " + own.get(0), action, Exprs.and(guard, side), branches, Span.NONE));
            }
        }
        return part;
    }

    private List<Expr> weights(Kind kind) {
        Expr one = Exprs.of(1);
        Expr p = oneIn(2) ? Exprs.of(Rational.of(random.nextInt(5), 4)) : real(1);
        p = isWild && oneIn(10) ? p : clamp(p, 0, 1);
        if (kind == Kind.CTMC) {
            return oneIn(2) ? List.of(p) : List.of(p, Exprs.of(3));
        }
        Expr half = Exprs.multiply(Exprs.of(Rational.of(1, 2)), p);
        return switch (random.nextInt(isWild ? 21 : 19) / 5) {
            case 0, 1 -> List.of(one);
            case 2 -> List.of(p, Exprs.subtract(one, p));
            case 3 -> List.of(half, Exprs.subtract(one, p), half);
            default -> List.of(p, Exprs.of(Rational.of(499_999_999_999L, 1_000_000_000_000L)));
        };
    }

    private Assignment assignment(Variable variable) {
        Variable.Range range = variable.range();
        Expr value = variable.type() == Type.BOOL
                ? bool(1)
                : range == null && variable.type() == Type.REAL ? number(1) : integer(2);
        if (oneIn(2) || (isSparse && scope.get(0).equals(variable))) {
            value = new Expr.Literal(variable.type(), value(variable));
        } else if (range != null && variable.type() == Type.INT && !oneIn(isWild ? 8 : 30)) {
            value = clamp(value, range.low(), range.high());
        }
        return new Assignment(variable, value, Span.NONE);
    }

    private Rewards rewards() {
        List<Rewards.Item> items = new ArrayList<>();
        for (int i = random.nextInt(4); i > 0; i--) {
            items.add(new Rewards.Item(oneIn(3) ? null : pick(ACTIONS), bool(random.nextInt(2)), number(1), Span.NONE));
        }
        return new Rewards("", items);
    }

    private static Expr clamp(Expr value, long low, long high) {
        return Exprs.apply(Op.MAX, Exprs.of(low), Exprs.apply(Op.MIN, value, Exprs.of(high)));
    }

    private boolean oneIn(int n) {
        return random.nextInt(n) == 0;
    }

    private <T> T pick(List<T> options) {
        return options.get(random.nextInt(options.size()));
    }
}
