/**
 * Evaluates the whole property language on an enumerated model: each formula gets an enclosure, or one of three truth
 * values, in each state. An operator's numbers come from a {@link pass.logic.Measurement}.
 */
package pass.logic;
