package pass.logic;

import java.util.BitSet;
import pass.model.Payoff;

/**
 * F, G, U, W or R over sets of states. Before its window opens, a run must keep to {@code before}. Inside the window
 * it succeeds in {@code goal}, and otherwise fails outside {@code stay}. A run that is still undecided when the window
 * closes, or never decided, fails if the payoff is reachability and succeeds if it is safety.
 *
 * @param before a run that leaves this set early fails under reachability, and succeeds under safety
 */
public record Path(Payoff payoff, BitSet before, BitSet stay, BitSet goal) {}
