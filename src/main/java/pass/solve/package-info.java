/**
 * Proved enclosures of the values of a {@link pass.game.SparseGame}. {@link pass.solve.Solver} is the way in.
 *
 * <p>A run that goes on for ever is the worst outcome for one player, the <em>leaver</em>, and the best for the other,
 * the <em>stayer</em>. The leaver maximises reachability, and minimises safety and rewards. Of the two bounds on a
 * value, the one that the leaver would like better is <em>optimistic</em>, and the other <em>pessimistic</em>.
 */
package pass.solve;
