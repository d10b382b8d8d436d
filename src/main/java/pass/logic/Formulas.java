package pass.logic;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import pass.model.Bounds;
import pass.model.Direction;
import pass.model.Expr;
import pass.model.Formula;
import pass.model.Formula.Atom;
import pass.model.Formula.Compound;
import pass.model.Formula.Filter;
import pass.model.Formula.Measure;
import pass.model.Formula.Operator;
import pass.model.Formula.Quantified;
import pass.model.Formula.Relation;
import pass.model.Formula.Temporal;
import pass.model.Formula.Threshold;
import pass.model.Op;
import pass.model.Program;
import pass.model.Rational;
import pass.model.Rewards;
import pass.model.Type;
import pass.model.Valuation;

/** What can be told of a formula by looking at it. */
public final class Formulas {
    private Formulas() {}

    /** The formulas directly inside, state and path formulas alike. */
    public static List<Formula> parts(Formula formula) {
        if (formula instanceof Compound compound) {
            return compound.args();
        } else if (formula instanceof Temporal temporal) {
            return temporal.left() == null ? List.of(temporal.right()) : List.of(temporal.left(), temporal.right());
        } else if (formula instanceof Quantified quantified) {
            return List.of(quantified.path());
        } else if (formula instanceof Filter filter) {
            return List.of(filter.operand(), filter.states());
        } else if (formula instanceof Operator operator) {
            if (operator.measure() instanceof Measure.Probability probability) {
                return List.of(probability.path());
            } else if (operator.measure() instanceof Measure.RewardUntil until) {
                return List.of(until.path());
            } else if (operator.measure() instanceof Measure.RewardBefore before) {
                return List.of(before.goal());
            } else if (operator.measure() instanceof Measure.LongRunProbability longRun) {
                return List.of(longRun.states());
            }
        }
        return List.of();
    }

    static boolean isStateFormula(Formula formula) {
        return formula instanceof Compound compound
                ? compound.args().stream().allMatch(Formulas::isStateFormula)
                : formula instanceof Atom
                        || formula instanceof Operator
                        || formula instanceof Quantified
                        || formula instanceof Filter;
    }

    /** Whether it surely has the same value in all states. */
    public static boolean isGlobal(Formula formula) {
        if (formula instanceof Atom atom) {
            return atom.expr().variables().isEmpty();
        } else if (formula instanceof Filter filter) {
            return switch (filter.kind()) {
                case ARGMIN, ARGMAX, RANGE, PRINT, PRINTALL -> false;
                case MIN, MAX, COUNT, SUM, AVG, FIRST, FORALL, EXISTS, STATE -> true;
            };
        }
        return formula instanceof Compound compound && compound.args().stream().allMatch(Formulas::isGlobal);
    }

    public static boolean isInitial(Formula states, Program program) {
        return states instanceof Atom atom && atom.expr().equals(program.init().expr());
    }

    static @Nullable Rewards rewards(Measure measure) {
        if (measure instanceof Measure.RewardUntil until) {
            return until.rewards();
        } else if (measure instanceof Measure.RewardBefore before) {
            return before.rewards();
        } else if (measure instanceof Measure.CumulativeReward cumulative) {
            return cumulative.rewards();
        } else if (measure instanceof Measure.InstantReward instant) {
            return instant.rewards();
        }
        return measure instanceof Measure.LongRunReward longRun ? longRun.rewards() : null;
    }

    /** As written; else for a threshold the end at which it must still hold. Without meaning in a chain. */
    public static Direction direction(Operator operator) {
        if (operator.direction() != null) {
            return operator.direction();
        }
        return operator.threshold() == null || operator.threshold().relation().isUpperBound()
                ? Direction.MAX
                : Direction.MIN;
    }

    /** The same formula, with an operator in place of arithmetic that one can do better. */
    public static Formula simplified(Formula formula) {
        return withThreshold(withComplement(formula));
    }

    /** The probability of the opposite has all its digits, where 1 less a probability near 1 has few. */
    private static Formula withComplement(Formula formula) {
        if (formula instanceof Compound sum
                && sum.op() == Op.ADD
                && sum.args().size() == 2
                && isNumber(sum.args().get(0), 1)
                && sum.args().get(1) instanceof Compound negative
                && negative.op() == Op.MUL
                && negative.args().size() == 2
                && isNumber(negative.args().get(0), -1)
                && negative.args().get(1) instanceof Operator query
                && query.measure() instanceof Measure.Probability probability
                && SimplePath.of(probability.path(), Program.Kind.CTMC).isPresent()) {
            Measure opposite = new Measure.Probability(not(probability.path()));
            return new Operator(opposite, direction(query).opposite(), null, query.opponents(), query.span());
        }
        return formula;
    }

    private static boolean isNumber(Formula formula, long number) {
        return formula instanceof Atom atom
                && atom.expr() instanceof Expr.Literal literal
                && literal.value().equals(Rational.of(number));
    }

    /** A query that is compared with a constant becomes a threshold, which can be decided on the graph. */
    private static Formula withThreshold(Formula formula) {
        if (formula instanceof Compound compound && (compound.op() == Op.LT || compound.op() == Op.LE)) {
            boolean isStrict = compound.op() == Op.LT;
            for (int side = 0; side < 2; side++) {
                if (compound.args().get(side) instanceof Operator query
                        && compound.args().get(1 - side) instanceof Atom atom
                        && atom.expr() instanceof Expr.Literal bound) {
                    Relation relation =
                            side == 0 ? (isStrict ? Relation.LT : Relation.LE) : isStrict ? Relation.GT : Relation.GE;
                    Threshold threshold = new Threshold(relation, Valuation.EMPTY.evaluate(bound));
                    return new Operator(
                            query.measure(), direction(query), threshold, query.opponents(), compound.span());
                }
            }
        }
        return formula;
    }

    /** The end of the values in a set of states that gives this end of the truth values, if there is a threshold. */
    public static Direction valueEnd(Direction end, @Nullable Threshold threshold) {
        return threshold != null && threshold.relation().isUpperBound() ? end.opposite() : end;
    }

    /** What is known of a state formula's value before any work. */
    public static Bounds range(Formula formula) {
        if (formula.type() == Type.BOOL) {
            return Term.UNKNOWN;
        } else if (formula instanceof Filter filter && filter.kind() != Filter.Kind.SUM) {
            return filter.kind() == Filter.Kind.COUNT
                    ? new Bounds(0, Double.POSITIVE_INFINITY)
                    : range(filter.operand());
        }
        return formula instanceof Operator operator ? Measurements.range(rewards(operator.measure())) : Term.ANY_NUMBER;
    }

    static Formula not(Formula formula) {
        return new Compound(Op.NOT, List.of(formula), Type.BOOL, formula.span());
    }

    /** The greatest state formulas inside an operator's operands. */
    public static List<Formula> operands(Formula formula) {
        List<Formula> operands = new ArrayList<>();
        for (Formula part : parts(formula)) {
            operands.addAll(isStateFormula(part) ? List.of(part) : operands(part));
        }
        return operands;
    }
}
