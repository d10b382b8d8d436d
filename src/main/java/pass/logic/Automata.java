package pass.logic;

import java.util.BitSet;
import java.util.function.Function;
import pass.model.Budget;
import pass.model.Formula;
import pass.model.InputException;
import pass.model.Rewards;

/**
 * Path formulas that need a product with an automaton: all but one temporal operator over state formulas, and those
 * with bounds on rewards. The model is complete: every state has its edges.
 *
 * <p>Each state formula in a path is an {@link Formula.Atom}, and {@code labels} gives its states, which must not be
 * changed. The expression of an atom only tells it from the others.
 */
final class Automata {
    private Automata() {}

    static Measurement probability(Question question, Formula path, Function<Formula.Atom, BitSet> labels) {
        throw new InputException(question.span(), "general LTL and bounds on rewards cannot be checked yet");
    }

    /** The reward collected until a co-safe path formula is fulfilled. */
    static Measurement reward(Question question, Rewards rewards, Formula path, Function<Formula.Atom, BitSet> labels) {
        throw new InputException(question.span(), "rewards until a co-safe LTL formula cannot be checked yet");
    }

    /** E: the wanted states from which some path of the graph, however unlikely, satisfies the formula. */
    static BitSet exists(
            Question question, Formula path, Function<Formula.Atom, BitSet> labels, Budget budget) {
        throw new InputException(question.span(), "E and A over general LTL cannot be checked yet");
    }
}
